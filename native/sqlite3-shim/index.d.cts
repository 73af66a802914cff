/** Sets the function that opens a connection with the API of `node:sqlite`. */
export function useDriver(open: (path: string) => unknown): void;
