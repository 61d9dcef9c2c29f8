import { Findings } from '../../../src/formats/import/findings.js';
import { recognise } from '../../../src/formats/import/recognise.js';
import { withFiles } from '../../support/import-files.js';

/** What the readers make of `{ name: content }`. */
export const read = (contents, options = {}) =>
  withFiles(contents, async (files) => {
    const findings = new Findings();
    const { readings, skipped } = await recognise(files, { findings, ...options });
    const records = [];
    for (const reading of readings) {
      try {
        for await (const record of reading.read()) records.push(record);
      } catch (error) {
        findings.absorb({ file: reading.name }, undefined, error);
      }
    }
    let problems = [];
    try {
      findings.refuseIfAny();
    } catch (refusal) {
      problems = refusal.problems.map(({ message }) => message);
    }
    return { formats: readings.map(({ format }) => format), records, skipped, problems, notes: findings.notes };
  });
