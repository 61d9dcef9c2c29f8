import { FetchFailure } from './failure.js';

const SECRET_PARAMETER = /^(api[-_]?key|x-api-key|access[-_]?token|token|service[-_]?key|subscription-key|oc)$/i;
const TRACKING_PARAMETER = /^(utm_\w+|fbclid|gclid|jsessionid)$/i;

export function parseUrl(text: string, base?: URL): URL {
  const url = URL.parse(text, base?.href);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new FetchFailure('REFUSED', 'Only http and https URLs are fetched.');
  return url;
}

/** The address as it may be stored or shown: without credentials, keys, tracking or fragment. */
export function publicUrl(address: string | URL): string {
  const url = parseUrl(String(address));
  url.username = url.password = url.hash = '';
  url.pathname = url.pathname.replace(/;jsessionid=[^/]*/i, '');
  for (const key of [...url.searchParams.keys()]) {
    if (SECRET_PARAMETER.test(key) || TRACKING_PARAMETER.test(key)) url.searchParams.delete(key);
  }
  return url.href;
}

export const withQuery = (base: string, query: Record<string, string> | string[][]) =>
  `${base}?${new URLSearchParams(query)}`;
