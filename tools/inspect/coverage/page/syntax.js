// This colours C, C++ and Rust, roughly.
/* global make */
/* exported colouredLines */
'use strict';

const KEYWORDS = `as auto bool break case char class const constexpr continue default do double else
  enum extern false float fn for goto if impl in inline int let long loop match mod mut namespace
  nullptr pub return self short signed sizeof static struct switch template this trait true typedef
  typename union unsafe unsigned use using void volatile while`.split(/\s+/);

// The groups are in the order of TOKEN_KINDS.
const TOKEN = new RegExp([
  /(\/\/.*|\/\*[^]*?(?:\*\/|$))/.source,
  /("(?:\\.|[^"\\\n]){0,999}"|'(?:\\.[^'\n]{0,8}|[^'\\\n])'|\b\d[\w.]*)/.source,
  `(#\\w+|\\b(?:${KEYWORDS.join('|')})\\b)`,
].join('|'));
const TOKEN_KINDS = ['', 'comment', 'literal', 'keyword'];

/**
 * Returns the pieces of each line.
 * @param {string[]} text
 */
function colouredLines(text) {
  /** @type {(Node | string)[][]} */
  const lines = [[]];
  text.join('\n').split(TOKEN).forEach((token, place) => {
    const kind = TOKEN_KINDS[place % TOKEN_KINDS.length];
    (token || '').split('\n').forEach((piece, index) => {
      if (index > 0) lines.push([]);
      if (piece) lines[lines.length - 1].push(kind ? make('span', kind, piece) : piece);
    });
  });
  return text.length > 0 ? lines : [];
}
