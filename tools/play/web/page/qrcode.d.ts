// The build adds Debian's node-qrcode-generator to the page as qrcode.js.

/** A `version` of 0 picks the smallest that holds the data. */
export default function qrcode(version: number, correction: 'L' | 'M' | 'Q' | 'H'): {
  addData(text: string): void;
  make(): void;
  getModuleCount(): number;
  isDark(row: number, column: number): boolean;
};
