/** JSON.stringify leaves in some characters that a terminal obeys, so all but ASCII is escaped. */
export function toJson(value: object): string {
  const toEscape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(value, null, 2).replace(/[\x7f-\uffff]/g, toEscape)}\n`;
}
