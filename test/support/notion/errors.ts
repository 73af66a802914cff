const CODES = {
  400: 'validation_error',
  401: 'unauthorized',
  403: 'restricted_resource',
  404: 'object_not_found',
  409: 'conflict_error',
  429: 'rate_limited',
  500: 'internal_server_error',
  503: 'service_unavailable',
  504: 'gateway_timeout',
  529: 'service_overload',
};

export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly extras: { code?: string; additional_data?: object } = {},
  ) {
    super(message);
  }

  /** A status that the API has no code for, such as 502, comes from a proxy and is not JSON. */
  get body() {
    const { status, message, extras } = this;
    return status in CODES
      ? { object: 'error', status, code: CODES[status], message, request_id: 'fake', ...extras }
      : `<html><body>${status}</body></html>`;
  }
}

export const invalid = (message: string) => new ApiError(400, message);

export const notFound = (id: string) => new ApiError(404, `Could not find object with ID: ${id}.`);
