export { default as process } from 'node:process';

/**
 * The build puts this file in place of the SDK's shims for Node, which load Ajv: a third of the
 * server's code, paid for at every start. DevLog checks arguments and answers itself, with zod.
 */
export class DefaultJsonSchemaValidator {
  getValidator(): never {
    throw new Error('No JSON Schema validator is bundled. Pass one to the Server that needs it.');
  }
}
