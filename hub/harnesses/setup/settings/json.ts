import {
  getNodeValue,
  parseTree,
  printParseErrorCode,
  type Node,
  type ParseError,
  type ParseOptions,
} from 'jsonc-parser';
import { ExplainedError } from '../../../contract/reasons.ts';
import type { Empties } from '../record.ts';
import type { Path, Settings } from './file.ts';
import { isEmpty, source, withChild, withoutChild, withSource, withValue } from './json-text.ts';

export const BLANK_JSON = '{}\n';

function parse(text: string, options: ParseOptions): Node {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, options);
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split('\n').length;
    const cause = printParseErrorCode(errors[0].error).replaceAll(/\B(?=[A-Z])/g, ' ');
    throw new ExplainedError(`it is not valid JSON (line ${line}: ${cause.toLowerCase()})`);
  }
  if (root?.type !== 'object') throw new ExplainedError('it does not hold a JSON object');
  return root;
}

/** Of two members with one name the last counts, as it does for the harnesses. */
function childOf(node: Node | undefined, key: string | number): Node | undefined {
  if (typeof key === 'number') return node?.type === 'array' ? node.children?.[key] : undefined;
  if (node?.type !== 'object') return undefined;
  return node.children?.findLast((member) => member.children?.[0]?.value === key)?.children?.[1];
}

function nested(path: Path, value: unknown): unknown {
  return path.reduceRight((inner, key) => (typeof key === 'number' ? [inner] : { [key]: inner }), value);
}

/** Opens JSON in the dialect that its harness reads. `empties` is kept up to date. */
export function openJson(original: string | undefined, empties: Empties, dialect: ParseOptions): Settings {
  let text = original;
  const working = (): string => (text?.trim() ? text : BLANK_JSON);
  let root = parse(working(), dialect);
  const nodeAt = (path: Path): Node | undefined => path.reduce(childOf, root);

  function change(next: string | undefined): void {
    text = next;
    root = parse(working(), dialect);
  }

  function set(path: Path, value: unknown): void {
    const node = nodeAt(path);
    if (node) return change(withValue(working(), node, value));

    const parentPath = path.slice(0, -1);
    const parent = nodeAt(parentPath);
    if (!parent) return set(parentPath, nested(path.slice(-1), value));

    const key = path.at(-1) ?? '';
    const [type, inWords] = typeof key === 'number' ? ['array', 'a list'] : ['object', 'an object'];
    if (parent.type !== type) throw new ExplainedError(`its "${parentPath.join('.')}" is not ${inWords}`);
    if (text !== undefined && isEmpty(working(), parent)) {
      empties[parentPath.join('.')] = text.trim() ? source(text, parent) : text;
    }
    change(withChild(working(), parent, key, value));
  }

  function remove(path: Path): void {
    const node = nodeAt(path);
    const parentPath = path.slice(0, -1);
    const parent = nodeAt(parentPath);
    if (!node || !parent) return;
    change(withoutChild(working(), parent, node.parent?.type === 'property' ? node.parent : node));

    const left = nodeAt(parentPath);
    if (!left || !isEmpty(working(), left)) return;
    const was = empties[parentPath.join('.')];
    delete empties[parentPath.join('.')];
    if (was?.trim()) change(withSource(working(), left, was));
    else if (parentPath.length > 0) remove(parentPath);
    else if (working().trim() === source(working(), left)) change(was);
  }

  return {
    get text() {
      return text;
    },
    get: (path) => {
      const node = nodeAt(path);
      // A clone has ordinary prototypes, so it compares equal to a literal.
      return node && structuredClone<unknown>(getNodeValue(node));
    },
    set,
    remove,
  };
}
