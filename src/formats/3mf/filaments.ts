import { cached } from '../../cached.js';
import { plainMaterial } from '../colors.js';
import { colored, type Look } from './properties.js';

/** For painting in a file that has lost its settings. These only have to be told apart. */
const standIns = [0xe8833aff, 0x4ba35aff, 0xc9453fff, 0x8e62b5ff, 0xe3c742ff, 0x45b5bdff, 0x7a5542ff];

/** The looks of a project's filaments, by their numbers from 1. */
export class Filaments {
  constructor(
    private readonly colors: readonly (number | undefined)[],
    private readonly warn: (problem: string) => void,
  ) {}

  /** As in the slicers, a number past the last filament counts as none. */
  has(filament: number | undefined): filament is number {
    return filament !== undefined && filament >= 1 && (this.colors.length === 0 || filament <= this.colors.length);
  }

  readonly look = cached((filament: number): Look => {
    const color = this.colors[filament - 1];
    if (color === undefined && filament === 1) return { name: 'default', material: () => plainMaterial };
    return {
      name: `filament ${filament}`,
      material: () => {
        if (color === undefined) this.warn("it doesn't give its filaments' colours, so others stand in for them");
        return colored(color ?? standIns[(filament - 2) % standIns.length]);
      },
    };
  });
}
