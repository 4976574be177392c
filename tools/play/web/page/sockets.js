// The module's WebSockets. It alone decides when to open, use and close them.

/**
 * @typedef {object} SocketListener
 * @property {(id: number) => void} opened
 * @property {(id: number, bytes: Uint8Array) => void} received
 * @property {(id: number) => void} closed
 */

export class Sockets {
  /**
   * @param {string | null} url
   * @param {SocketListener} listener
   */
  constructor(url, listener) {
    this.url = url;
    this.listener = listener;
    /** @type {Map<number, WebSocket>} */
    this.byId = new Map();
  }

  /** @param {number} id */
  open(id) {
    try {
      const socket = new WebSocket(String(this.url));
      socket.binaryType = 'arraybuffer';
      socket.onopen = () => this.listener.opened(id);
      socket.onmessage = event => this.listener.received(id, new Uint8Array(event.data));
      socket.onclose = () => {
        this.byId.delete(id);
        this.listener.closed(id);
      };
      this.byId.set(id, socket);
    } catch (refusal) {
      // The module must not be called while it is calling.
      setTimeout(() => this.listener.closed(id));
    }
  }

  /**
   * @param {number} id
   * @param {Uint8Array} bytes
   */
  send(id, bytes) {
    const socket = this.byId.get(id);
    if (socket && socket.readyState === WebSocket.OPEN) socket.send(bytes);
  }

  /** @param {number} id */
  close(id) {
    const socket = this.byId.get(id);
    if (!socket) return;
    this.byId.delete(id);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
}
