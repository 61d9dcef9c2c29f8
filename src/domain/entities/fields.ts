import { z } from 'zod';

export const id = z.string().regex(/^[\w.:/@+=~#-]{1,400}$/, 'An id has 1 to 400 letters, digits or ._:/@+=~#-');
export const name = z.string().trim().min(1).max(500);
export const prose = z.string().max(200_000);
export const share = z.number().min(0).max(1);
export const count = z.number().int().min(0);
export const url = z.url({ protocol: /^https?$/ }).max(4000);
export const timestamp = z.iso.datetime();

/** A BCP 47 tag in its usual spelling: `ja`, `pt-BR`. */
export const language = z.string().regex(/^[a-z]{2,3}(-[A-Za-z0-9]{2,8})*$/, 'Expected a language code such as "ja"');

/** A date that keeps its precision: `2024`, `2024-07` or `2024-07-12`. */
export const partialDate = z
  .string()
  .refine(
    (text) =>
      z.iso.date().safeParse(text + '-01-01'.slice(Math.max(0, text.length - 4))).success &&
      /^.{4}(-..){0,2}$/.test(text),
    'Expected a date as YYYY, YYYY-MM or YYYY-MM-DD',
  );

export const ORIGINS = ['PUBLISHED', 'MODEL', 'CURATOR'] as const;
export const origin = z.enum(ORIGINS);
export type Origin = z.infer<typeof origin>;
