import { fillJudgeTemplate, hasSingleBraces, missingPlaceholders } from '../../src/domain/entities/judge-template.js';

test('single and double braces are filled alike, and what is filled in stays text', () => {
  const values = { question: 'Say {{ANSWER}}', answer: '$& {QUESTION}' };
  for (const template of ['Q: {{QUESTION}} A: {{ANSWER}}', 'Q: {QUESTION} A: {ANSWER}']) {
    expect(fillJudgeTemplate(template, values)).toBe('Q: Say {{ANSWER}} A: $& {QUESTION}');
  }
});

test('faults of a template are found', () => {
  expect(['{{QUESTION}} {{ANSWER}}', '{{QUESTION}} {ANSWER}'].map(hasSingleBraces)).toEqual([false, true]);
  expect(missingPlaceholders('Rate {QUESTION}')).toEqual(['{{ANSWER}}']);
});
