/** What Node's `fetch` gives as the cause of its error. */
interface Cause {
  readonly code?: string;
  readonly syscall?: string;
  /** One for each address tried, when the host has several. */
  readonly errors?: readonly Cause[];
}

export function causeOf(error: unknown): Cause {
  return (error as { cause?: Cause } | null)?.cause ?? {};
}

export function isBadCertificate({ code = '' }: Cause): boolean {
  return /CERT|^UNABLE_TO_VERIFY/.test(code);
}

/** If so, the server cannot have acted on the request. */
export function neverConnected(cause: Cause): boolean {
  const { code, syscall = '', errors } = cause;
  if (errors) {
    return errors.every(neverConnected);
  }
  return (
    ['connect', 'getaddrinfo'].includes(syscall) ||
    code === 'UND_ERR_CONNECT_TIMEOUT' ||
    isBadCertificate(cause)
  );
}
