import { Font } from './font.js';
import { fontData } from './generated/sans-bold.js';

/** What scripts/build-font.ts writes. Kerning is by pairs of ASCII characters. */
interface FontData {
  unitsPerEm: number;
  glyphs: Record<string, [advance: number, path: string]>;
  kerning: Record<string, number>;
}

const unaccented = (character = ' ') => character.normalize('NFD')[0];

let builtIn: Font | undefined;

export function builtInFont(): Font {
  if (builtIn) return builtIn;
  const { unitsPerEm, glyphs, kerning }: FontData = JSON.parse(fontData);
  const layOut = (line: string) =>
    [...line].map((character, i, characters) => {
      const [advance, path] = glyphs[character];
      return { path, advance: advance + (kerning[unaccented(character) + unaccented(characters[i + 1])] ?? 0) };
    });
  builtIn = new Font('the built-in font', { unitsPerEm, has: (character) => character in glyphs, layOut });
  return builtIn;
}
