// Names run to the end of their lines and may hold a "#", as in "Material #25", so a comment is not plain to see.

/** A "#" that stands alone starts a comment. */
export function materialName(line: string): string {
  return line.replace(/(^|\s)#(\s.*)?$/, '').trim() || 'default';
}

/** Finds a name as it is written, or else takes the last "#" on either side to start a comment. */
export function nameFinder<T>(named: Map<string, T>): (name: string) => T | undefined {
  const bare = (name: string) => name.replace(/#[^#]*$/, '').trim();
  const byBareName = new Map([...named].map(([name, value]) => [bare(name), value]));
  return (name) => named.get(name) ?? byBareName.get(name) ?? named.get(bare(name));
}

/** The paths on a line end with an extension, so a "#" after one starts a comment. */
export function withoutComment(line: string): string {
  return line.replace(/(\.[a-z]\w{1,3}"?)\s*#.*$/i, '$1');
}

export function unquote(path: string): string {
  return path.replace(/^"(.*)"$/, '$1');
}
