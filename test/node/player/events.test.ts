import { expect, test } from 'vitest';
import { parseEvents } from '../../../src/node/player/events.js';

// The codes are from "XTerm Control Sequences".
test.each([
  ['Alt-b, which is not Escape', '\x1bb', []],
  ['an arrow in application mode', '\x1bOA', [{ type: 'key', key: 'up' }]],
  ['Ctrl with an arrow', '\x1b[1;5D', [{ type: 'key', key: 'left' }]],
  ['a drag, then the release', '\x1b[<32;7;9M\x1b[<0;7;9m', [{ type: 'drag', column: 7, row: 9 }]],
  ['the wheel with Ctrl', '\x1b[<81;1;1M', [{ type: 'key', key: 'wheel-down' }]],
  ["a cell's height, then its width", '\x1b[6;25;10t', [{ type: 'cellSize', width: 10, height: 25 }]],
  ['a background colour ended by BEL', '\x1b]11;rgb:ffff/ffff/dddd\x07', [{ type: 'background', color: '#ffffdd' }]],
  ['Shift with an arrow', '\x1b[1;2A', [{ type: 'key', key: 'shift-up' }]],
  ['a drag with the right button', '\x1b[<34;7;9M', [{ type: 'pan', column: 7, row: 9 }]],
  ['an X10 press at q and s, then its release', '\x1b[M qs\x1b[M#qs', [{ type: 'press', column: 81, row: 83 }]],
  ['an X10 drag beyond ASCII', '\x1b[M@\xc3\xa9', [{ type: 'drag', column: 163, row: 137 }]],
  ['an X10 wheel', '\x1b[M`!!', [{ type: 'key', key: 'wheel-up' }]],
  ['device attributes with Sixel', '\x1b[?63;1;2;4;6c', [{ type: 'sixel' }]],
  ['those of a VT132, whose class is 4', '\x1b[?4;6c', []],
  ['a failure to read the colour registers', '\x1b[?1;3;0S', []],
])('reads %s', (_, codes, inputs) => {
  expect(parseEvents(codes)).toEqual(inputs);
});
