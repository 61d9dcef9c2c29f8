import { cloneDeepWith } from 'es-toolkit';
import { url } from '../../domain/entities/fields.js';
import { publicUrl } from '../../sources/crawl/index.js';

/** A run must keep an address whole to fetch it, but any key or password in it is not for its readers. */
export const withoutSecrets = (parameters: unknown): unknown =>
  cloneDeepWith(parameters, (value) => (url.safeParse(value).success ? publicUrl(value as string) : undefined));
