import type { Argument, Command, Option } from 'commander';
import { anyOf, compact, objectOf, type Shape, type Snapshot } from './shape.js';

/** An entry for the command and for each one under it, by every name that it goes by. */
export function snapshotOfCommand(command: Command, line = command.name()): Snapshot {
  const accepts = objectOf([
    // The name of an argument is only for the help.
    ...command.registeredArguments.map((argument, index) => [
      `argument ${index + 1}`,
      argument.required,
      valueOf(argument),
    ]),
    ...command.options.flatMap((option) =>
      [option.long, option.short]
        .filter(Boolean)
        .map((flag) => [flag, option.mandatory, flagOf(option)]),
    ),
  ]);
  const below = command.commands.flatMap((child) =>
    [child.name(), ...child.aliases()].map((name) => snapshotOfCommand(child, `${line} ${name}`)),
  );
  return Object.assign({ [line]: { accepts } }, ...below);
}

function flagOf(option: Option): Shape {
  if (option.required) {
    return valueOf(option);
  }
  return option.optional ? anyOf(['switch', valueOf(option)]) : 'switch';
}

function valueOf({ argChoices, defaultValue, variadic }: Argument | Option): Shape {
  const word = compact({ type: 'string', values: argChoices, default: defaultValue });
  return variadic ? anyOf([word, 'several']) : word;
}
