/**
 * Code that starts from V8's compiled form cannot call `import()`. The build therefore keeps this
 * file out of that bundle, and Node loads it as usual.
 */
export function importModule(specifier: string): Promise<unknown> {
  return import(specifier);
}
