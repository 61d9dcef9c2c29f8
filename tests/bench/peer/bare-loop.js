// The least that an evaluation can cost: each item is answered and judged with the `openai` package, and nothing is stored.
import { readFileSync } from 'node:fs';
import OpenAI from 'openai';
import pLimit from 'p-limit';

const [baseURL, file, concurrency] = process.argv.slice(2);
const client = new OpenAI({ baseURL, apiKey: 'none' });
const ask = async (model, content) =>
  (await client.chat.completions.create({ model, messages: [{ role: 'user', content }] })).choices[0].message.content;

const score = async (text) => Number((await ask('judge', await ask('tested', text))).trim().at(-1));
console.log(JSON.stringify(await pLimit(Number(concurrency)).map(JSON.parse(readFileSync(file, 'utf8')), score)));
