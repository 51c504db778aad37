import { expect, test } from 'vitest';
import { parseEvents } from '../../../src/node/player/events.js';

// The codes are from "XTerm Control Sequences".
test.each([
  ['Alt-b, which is not Escape', '\x1bb', []],
  ['an arrow in application mode', '\x1bOA', [{ type: 'key', key: 'up' }]],
  ['Ctrl with an arrow', '\x1b[1;5D', [{ type: 'key', key: 'left' }]],
  ['a drag, then the release', '\x1b[<32;7;9M\x1b[<0;7;9m', [{ type: 'drag', column: 7, row: 9 }]],
  ['the wheel with Ctrl', '\x1b[<81;1;1M', [{ type: 'key', key: 'wheel-down' }]],
  ["a cell's height, then its width", '\x1b[6;25;10t', [{ type: 'cellAspect', aspect: 2.5 }]],
  ['a background colour ended by BEL', '\x1b]11;rgb:ffff/ffff/dddd\x07', [{ type: 'theme', isLight: true }]],
])('reads %s', (_, codes, inputs) => {
  expect(parseEvents(codes)).toEqual(inputs);
});
