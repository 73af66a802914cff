export const METHODS = {
  '/': ['GET', 'HEAD'],
  '/page.js': ['GET', 'HEAD'],
  '/page.css': ['GET', 'HEAD'],
  '/api/enter': ['POST'],
  '/api/call': ['POST'],
  '/api/answer': ['POST'],
} as const;

export type PagePath = keyof typeof METHODS;
