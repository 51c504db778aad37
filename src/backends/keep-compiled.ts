const specimens: object[] = [];

/**
 * V8 throws away the code that it has compiled for a class once no instance is left. For the classes that each frame
 * makes anew, that is every few dozen frames. One small instance kept for good prevents it.
 */
export function keepCompiled(specimen: object): void {
  specimens.push(specimen);
}
