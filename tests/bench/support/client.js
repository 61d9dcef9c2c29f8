import { Agent, request } from 'node:http';
import { json } from 'node:stream/consumers';

const agent = new Agent({ keepAlive: true });

/** Gives a function that sends an operation and gives its data. It is lighter than `fetch`, which would be timed too. */
export const askerOf = (url, token) => async (query, variables) => {
  const headers = { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) };
  const reply = await new Promise((resolve, reject) =>
    request(`${url}/graphql`, { method: 'POST', agent, headers }, resolve)
      .on('error', reject)
      .end(JSON.stringify({ query, variables })),
  );
  const { data, errors } = await json(reply);
  const problems = errors ?? data.result?.userErrors ?? [];
  if (problems.length) throw new Error(`${problems[0].message}\nin ${query} ${JSON.stringify(variables ?? {})}`);
  return data;
};
