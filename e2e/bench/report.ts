import { markdownTable } from 'markdown-table';
import { median } from 'simple-statistics';
import type { Measurement, Target } from './measure.ts';

const figure = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 }).format;

/** Each side's median, with its lowest and highest round. */
export function figuresTable(measurements: Measurement[]): string {
  const names = [...new Set(measurements.flatMap(({ samples }) => Object.keys(samples)))];
  const rows = measurements.map(({ what, unit, samples }) => [
    `${what} (${unit})`,
    ...names.map((name) => (samples[name] ? summary(samples[name]) : '')),
  ]);
  return markdownTable([['Median (range)', ...names], ...rows]);
}

function summary(values: number[]): string {
  return `${figure(median(values))} (${figure(Math.min(...values))} to ${figure(Math.max(...values))})`;
}

export interface Verdict {
  what: string;
  target: string;
  ratio: string;
  result: 'met' | 'MISSED' | 'not measured';
}

export function verdictsOf(measurement: Measurement): Verdict[] {
  return measurement.targets.map((target) => judge(measurement, target));
}

function judge({ what, subject, samples }: Measurement, target: Target): Verdict {
  const bound = 'atLeast' in target ? `≥ ${target.atLeast}` : `≤ ${target.atMost}`;
  const row = { what, target: `${bound}× ${target.against}` };
  const [ours, theirs] = [samples[subject], samples[target.against]];
  if (!ours || !theirs) return { ...row, ratio: '', result: 'not measured' };

  const ratio = median(ours) / median(theirs);
  const met = 'atLeast' in target ? ratio >= target.atLeast : ratio <= target.atMost;
  return { ...row, ratio: `${figure(ratio)}×`, result: met ? 'met' : 'MISSED' };
}

export function verdictsTable(verdicts: Verdict[]): string {
  const rows = verdicts.map(({ what, target, ratio, result }) => [what, target, ratio, result]);
  return markdownTable([['What', 'Target', 'Ratio', 'Result'], ...rows]);
}
