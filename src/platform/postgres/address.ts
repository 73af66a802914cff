import type { ClientConfig } from 'pg';
import { parse, toClientConfig } from 'pg-connection-string';
import { DevLogError, hasCode, messageOf } from '../errors.js';

const SSL_MODES = ['disable', 'prefer', 'require', 'verify-ca', 'verify-full'];
const SPELLING_FIX =
  'Write postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with %40 for @, %2F for / and %23 for # in the password.';
const CERTIFICATE_FIX = 'Set sslrootcert to the absolute path of a readable certificate file.';

/** Reads `sslmode` as psql does. No message quotes the URL, or any part that may be its password. */
export function parseAddress(url: string): ClientConfig {
  if (!/^postgres(?:ql)?:\/\//i.test(url)) {
    throw invalid('It must start with postgresql://.');
  }
  const options = parseOrExplain(url);
  if (typeof options.sslmode === 'string' && !SSL_MODES.includes(options.sslmode)) {
    throw invalid(`Its sslmode must be one of ${SSL_MODES.join(', ')}.`);
  }
  // An unescaped "/", "?" or "#" in a password would make parts of it the host and the database.
  if (/^[^/]*\/\/[^@]*[/?#][^=]*@/.test(url)) {
    throw invalid('It has an "@" after its host.');
  }
  return toClientConfig(options);
}

function parseOrExplain(url: string): ReturnType<typeof parse> {
  try {
    return parse(url, { useLibpqCompat: !url.includes('uselibpqcompat') });
  } catch (error) {
    const isAboutCertificate =
      hasCode(error, 'ENOENT', 'EACCES') || messageOf(error).includes('sslrootcert');
    throw isAboutCertificate
      ? invalid('The certificate that it needs cannot be read.', CERTIFICATE_FIX)
      : invalid('It is not a URL.');
  }
}

function invalid(reason: string, fix = SPELLING_FIX): DevLogError {
  return new DevLogError('INVALID_CONFIG', `DEVLOG_DATABASE_URL cannot be used. ${reason}`, fix);
}
