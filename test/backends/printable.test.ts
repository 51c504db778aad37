import { expect, test } from 'vitest';
import { printable } from '../../src/backends/printable.js';

test('control codes are spelt out, and other text is left alone', () => {
  expect(printable('a\x1b[2J\x07\r\n\x9b\u202eb')).toBe(String.raw`a\x1b[2J\x07\x0d\x0a\x9b\u202eb`);
  expect(printable('C:\\模型\\café ❤.glb')).toBe('C:\\模型\\café ❤.glb');
});
