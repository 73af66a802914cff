import type { Command } from 'commander';
import { Daemon, type Running } from '../../platform/daemon/daemon.js';
import { HttpClients } from '../../platform/daemon/http-clients.js';
import { mcpUrlOf, originOf, type ServeOptions } from '../../platform/daemon/protocol.js';
import { DevLogError } from '../../platform/errors.js';
import { jsonFlag } from './flags.js';
import { type ServeFlags, serveOptionsOf, withServeFlags } from './serve.js';
import type { Session } from './session.js';

const VERBS = { none: 'is running', started: 'has started', replaced: 'has restarted' };

export function addDaemon(parent: Command, session: Session): void {
  const daemon = new Daemon(session.environment);
  const group = parent.command('daemon').description('run the HTTP server in the background');
  const subcommand = (name: string, description: string): Command =>
    group.command(name).description(description).addOption(jsonFlag());

  withServeFlags(subcommand('start', 'start it')).action(async (flags: ServeFlags) => {
    const options = serveOptionsOf(session.program, flags);
    const running = await daemon.ensure(options);
    assertAsAsked(running, options);
    await report(session, daemon, running);
  });

  subcommand('stop', 'let it finish its calls, and stop it').action(async () => {
    const found = await daemon.find();
    if (found) {
      await daemon.stop(found);
    }
    const text = found ? 'The daemon has stopped.' : 'The daemon was not running.';
    session.print({ running: false, action: found ? 'stopped' : 'none' }, text);
  });

  subcommand('status', 'say whether it is running, and where').action(async () => {
    const found = await daemon.find();
    if (found) {
      await report(session, daemon, { identity: found.identity, action: 'none' });
    } else {
      session.print({ running: false }, 'The daemon is not running.');
    }
  });

  withServeFlags(
    subcommand('restart', 'stop and start it, with the same port and toolsets'),
  ).action(async (flags: ServeFlags) => {
    await report(session, daemon, await daemon.restart(serveOptionsOf(session.program, flags)));
  });

  subcommand('ensure', 'start it unless this version is running').action(async () => {
    await report(session, daemon, await daemon.ensure());
  });
}

function assertAsAsked({ identity }: Running, { port, toolsets }: ServeOptions): void {
  const hasOtherPort = Boolean(port) && port !== identity.port;
  if (hasOtherPort || (toolsets !== undefined && toolsets !== identity.toolsets)) {
    throw new DevLogError(
      'DAEMON_FAILED',
      `The daemon is running already, on port ${identity.port} and with other options.`,
      'Give these options to `devlog daemon restart`.',
    );
  }
}

async function report(session: Session, daemon: Daemon, running: Running): Promise<void> {
  const { identity, action } = running;
  const { pid, port, version, toolsets } = identity;
  const outdated = await daemon.isOutdated(identity);
  const warnings = [
    ...(outdated ? ['It is another build than this command. Run: devlog daemon restart'] : []),
    ...(await new HttpClients(daemon.files).warnings(port)),
  ];
  const [log, tokenFile] = [daemon.files.path('log'), daemon.files.path('token')];
  const place = { pid, port, url: originOf(port), mcpUrl: mcpUrlOf(port), tokenFile, log };
  const lines = [
    `The daemon ${VERBS[action]}: DevLog ${version}, process ${pid}.`,
    `  MCP    ${place.mcpUrl}`,
    `  Token  ${tokenFile}`,
    `  Log    ${log}`,
    ...warnings,
  ];
  session.print(
    { running: true, action, ...place, version, toolsets, outdated, warnings },
    lines.join('\n'),
  );
}
