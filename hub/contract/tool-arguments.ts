import * as z from 'zod';

// Coding tools sometimes send a list, a number or a boolean as its JSON text, and models give one value where a list
// is asked for. Each such argument is read as the type that its field declares. What cannot be is left for the schema to refuse.

type Schema = z.core.JSONSchema.JSONSchema;

const schemas = new WeakMap<z.ZodType, Schema>();

export function asDeclared(input: z.ZodType, given: Record<string, unknown>): unknown {
  const schema = schemas.get(input) ?? z.toJSONSchema(input, { unrepresentable: 'any' });
  schemas.set(input, schema);
  return convert(schema, given);
}

function convert(schema: Schema, given: unknown): unknown {
  const [declared, ...others] = (schema.anyOf ?? schema.oneOf ?? [schema])
    .flatMap((option) => [option.type].flat().map((type) => ({ ...option, type })))
    .filter(({ type }) => type !== 'null');
  if (!declared || others.length > 0 || given === null) return given;

  const { type, items = {}, properties = {} } = declared;
  if (type === 'string') return typeof given === 'number' || typeof given === 'boolean' ? `${given}` : given;
  if (type === undefined) return given;

  const value =
    typeof given === 'string' ? fromJson(type === 'boolean' ? given.toLowerCase() : given) : given;
  if (value === null) return undefined;
  if (type === 'array') {
    const list = Array.isArray(value) ? value : [typeof value === 'object' ? value : given];
    return list.map((item) => convert(items as Schema, item));
  }
  if (type !== 'object' || typeof value !== 'object' || Array.isArray(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, field]) => [
      name,
      Object.hasOwn(properties, name) ? convert(properties[name] as Schema, field) : field,
    ]),
  );
}

function fromJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
