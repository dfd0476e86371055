import { markdownTable } from 'markdown-table';
import { max, median, min } from 'simple-statistics';
import type { Measurement, Samples, Target } from './measure.ts';

const BELFRY = 'Belfry';
const figure = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 }).format;
const times = (ratio: number): string => `${ratio.toFixed(2)}×`;

function amount(value: number, { unit = 'ms' }: Measurement): string {
  return `${figure(value)} ${unit}`.trim();
}

function subjectOf({ samples }: Measurement): string {
  return BELFRY in samples ? BELFRY : (Object.keys(samples).at(-1) ?? '');
}

/** Undefined if a side is missing. The ratio is left out where the target is not a plain multiple. */
function compare(
  samples: Samples,
  subject: string,
  target: Target,
): { met: boolean; ratio?: number } | undefined {
  const { against, plus = 0 } = target;
  const [ours, theirs] = [samples[subject], against === undefined ? [1] : samples[against]];
  if (!ours || !theirs) return undefined;
  const [value, base] = [median(ours), median(theirs)];
  const met =
    'atLeast' in target ? value >= target.atLeast * base + plus : value <= target.atMost * base + plus;
  return against === undefined || 'plus' in target ? { met } : { met, ratio: value / base };
}

function judge(measurement: Measurement, target: Target): { met?: boolean; text: string } {
  const { samples, first = {} } = measurement;
  const subject = subjectOf(measurement);
  const usual = compare(samples, subject, target);
  if (!usual) return { text: 'not measured' };
  const cold = (first[subject]?.length ?? 0) > 1 ? compare(first, subject, target) : undefined;
  const met = usual.met && cold?.met !== false;
  const ratios = [usual.ratio && times(usual.ratio), cold?.ratio && `first call ${times(cold.ratio)}`];
  return { met, text: [...ratios.filter(Boolean), met ? 'met' : '**missed**'].join(', ') };
}

export function isMissed(measurement: Measurement): boolean {
  return (measurement.targets ?? []).some((target) => judge(measurement, target).met === false);
}

function describeTarget(measurement: Measurement, target: Target): string {
  const [sign, bound] = 'atLeast' in target ? ['≥', target.atLeast] : ['≤', target.atMost];
  if (target.against === undefined) return `${sign} ${amount(bound, measurement)}`;
  // Between two sizes, the columns say what is compared.
  if (subjectOf(measurement) !== BELFRY) return `${sign} ${bound}×`;
  const allowance = target.plus ? ` + ${amount(target.plus, measurement)}` : '';
  return `${sign} ${bound === 1 ? '' : `${bound}× `}${target.against}${allowance}`;
}

/** By heading. Belfry is set against the other sides in one cell. Otherwise each side has a column. */
function cellsOf(measurement: Measurement): Record<string, string> {
  const { what, table = 'What is measured', samples, first = {}, targets = [] } = measurement;
  const medians = (of: Samples, prefix = ''): [string, string][] =>
    Object.entries(of).map(([side, values]) => [prefix + side, amount(median(values), measurement)]);
  const { [BELFRY]: ours, ...others } = Object.fromEntries(medians(samples));
  const peers = Object.entries(others).map(([side, value]) => `${side}: ${value}`);
  return {
    [table]: what,
    ...(ours ? { [BELFRY]: ours, 'Compared with': peers.join('; ') } : others),
    ...Object.fromEntries(medians(first, 'First call, ')),
    Target: targets.map((target) => describeTarget(measurement, target)).join('; '),
    Result: targets.map((target) => judge(measurement, target).text).join('; '),
  };
}

/** Rows with the same columns share a Markdown table. A column that is empty throughout is left out. */
export function tables(measurements: Measurement[]): string[] {
  const groups = Map.groupBy(measurements.map(cellsOf), (cells) => Object.keys(cells).join());
  return Array.from(groups.values(), (rows) => {
    const headings = Object.keys(rows[0] ?? {}).filter((heading) => rows.some((row) => row[heading]));
    return markdownTable([headings, ...rows.map((row) => headings.map((heading) => row[heading]))]);
  });
}

/** Each side's median with its lowest and highest round, which shows how noisy the run is. */
export function progressLine(measurement: Measurement): string {
  const sides = Object.entries(measurement.samples).map(
    ([side, values]) =>
      `${side} ${amount(median(values), measurement)} (${figure(min(values))} to ${figure(max(values))})`,
  );
  return `${[measurement.table, measurement.what].filter(Boolean).join(': ')}: ${sides.join(', ')}`;
}
