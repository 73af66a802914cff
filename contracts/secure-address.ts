const LOOPBACK_HOST = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/**
 * Whether a secret may be sent to this base address: https, or http on loopback, where your fake
 * runs. It may have no credentials, query or fragment, since a config file is no place for a secret.
 */
export function isSecureAddress(address: string): boolean {
  if (!URL.canParse(address)) {
    return false;
  }
  const { protocol, hostname, username, password, search, hash } = new URL(address);
  const isPrivate = protocol === 'https:' || (protocol === 'http:' && LOOPBACK_HOST.test(hostname));
  return isPrivate && username + password + search + hash === '';
}
