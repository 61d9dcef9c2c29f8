import { escapeRegExp } from 'es-toolkit';

/** Tells whether a text or an address mentions a topic. "AI" is in "/ai-act" and "生成AI", but not in "maintain". */
export function topicMatcher(topics: string[]): (text: string) => boolean {
  const patterns = topics.map((topic) => {
    const words = topic.split(/\s+/).map(escapeRegExp).join('[\\s_+-]');
    return /^[a-z]/i.test(topic) ? `(?<![a-z])${words}${topic.length <= 4 ? '(?![a-z])' : ''}` : words;
  });
  const pattern = new RegExp(patterns.join('|'), 'i');
  return (text) => pattern.test(text.normalize('NFKC'));
}
