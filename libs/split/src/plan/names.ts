import { FILE_NAMES, fittedName, type NameRules } from '#contract';

// Windows and macOS ignore letter case, and macOS also how an accent is composed.
const caseless = (name: string): string => name.normalize('NFC').toUpperCase().toLowerCase();

/** A legal name for each wish, no two alike. A wish that is legal as it stands has the first claim on its name. */
export function distinctNames(wishes: readonly string[], rules: NameRules, reserved: readonly string[] = []): string[] {
  const taken = new Set(reserved.map(caseless));
  const claim = (name: string): boolean => taken.size < taken.add(caseless(name)).size;
  const plain = wishes.map((wish) => fittedName(wish, '', rules));
  const granted = plain.map((name, index) => name === wishes[index] && claim(name));
  const copies = new Map<string, number>();

  return plain.map((name, index) => {
    if (granted[index] || claim(name)) return name;
    for (let copy = copies.get(name) ?? 2; ; copy++) {
      const numbered = fittedName(name, ` (${copy})`, rules);
      copies.set(name, copy + 1);
      if (claim(numbered)) return numbered;
    }
  });
}

/** A legal path for each file, no two alike. Folders that a file system would take for one are one. */
export function distinctPaths(files: readonly { folders: readonly string[]; name: string }[]): string[] {
  const spellings = new Map<string, string>();
  const byFolder = new Map<string, number[]>();
  for (const [at, { folders }] of files.entries()) {
    const path = folders.reduce((above, wish) => {
      const own = `${above}${fittedName(wish, '', FILE_NAMES)}/`;
      if (!spellings.has(caseless(own))) spellings.set(caseless(own), own);
      return spellings.get(caseless(own)) ?? own;
    }, '');
    const siblings = byFolder.get(path) ?? [];
    if (siblings.push(at) === 1) byFolder.set(path, siblings);
  }
  const paths = new Array<string>(files.length);
  for (const [folder, places] of byFolder) {
    const names = distinctNames(
      places.map((at) => files[at].name),
      FILE_NAMES,
    );
    for (const [nth, at] of places.entries()) paths[at] = folder + names[nth];
  }
  return paths;
}
