/** Stands for the toolsets that are on when none is named. */
export const DEFAULT_TOOLSETS = 'default';

/** The names in a value of `--toolsets`. */
export function toolsetNames(toolsets = DEFAULT_TOOLSETS): string[] {
  return toolsets.split(',').map((name) => name.trim().toLowerCase());
}

/** A value of `--toolsets` that has these too. One that has them already is given back as it is. */
export function withToolsets(
  toolsets: string | undefined,
  wanted: readonly string[],
): string | undefined {
  const names = toolsetNames(toolsets);
  const hasAll = wanted.every((name) => names.includes(name));
  return hasAll ? toolsets : [...new Set([...names, ...wanted])].join(',');
}
