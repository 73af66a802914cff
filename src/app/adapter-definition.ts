import { definitionAnswer } from '../../contracts/answers.js';
import { type AdapterDefinition, CONTRACT_VERSION } from '../../contracts/index.js';
import { DevLogError } from '../platform/errors.js';
import { describeIssues, explainIssue } from '../platform/schema-issues.js';

/** Checks a module's default export. The version comes first, since it decides what else is right. */
export function asDefinition(exported: unknown, specifier: string): AdapterDefinition {
  const { contractVersion } = Object(exported) as { contractVersion?: unknown };
  if (typeof contractVersion === 'number' && contractVersion !== CONTRACT_VERSION) {
    throw new DevLogError(
      'ADAPTER_NOT_LOADED',
      `The adapter "${specifier}" is written for contract version ${contractVersion}, and this DevLog speaks version ${CONTRACT_VERSION}.`,
      contractVersion > CONTRACT_VERSION ? 'Update DevLog.' : 'Update the adapter.',
    );
  }
  const { error } = definitionAnswer.safeParse(exported, { error: explainIssue });
  if (error) {
    const reason = exported === undefined ? 'It has none.' : describeIssues(error.issues);
    throw new DevLogError(
      'ADAPTER_NOT_LOADED',
      `The default export of "${specifier}" is not an adapter. ${reason}`,
      'Name the module whose default export is an AdapterDefinition of devlog-hub/contracts.',
    );
  }
  return exported as AdapterDefinition;
}
