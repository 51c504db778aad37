/** Control codes, and the marks that reorder or break a line of text. */
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/**
 * Spells out the control codes in one line of someone's text, so that a terminal shows them and doesn't obey them.
 *
 * @example
 * printable('a\x1b[2J'); // the eight characters a\x1b[2J
 */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => {
    const hex = character.charCodeAt(0).toString(16);
    return hex.length <= 2 ? `\\x${hex.padStart(2, '0')}` : `\\u${hex.padStart(4, '0')}`;
  });
}
