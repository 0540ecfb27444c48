import { z } from 'zod';
import type { ToolSpec } from '../../call/brain.js';
import { takeSentences } from '../../language/sentences.js';
import { type Answer, parseJson } from '../model/exchange.js';

/**
 * A weak model that may write on in a string never closes it. Keep each under 256: llama-cpp-python nests its grammar
 * a level for every character, and crashes past that depth.
 */
const MAX_CHARS = { say: 240, why: 80, argument: 240 };
const MAX_ITEMS = 8;
/** Grammars take only some patterns and formats, and models never see descriptions. The tool still checks them all. */
const LEFT_OUT = ['$schema', 'description', 'pattern', 'format'];

type Schema = Record<string, unknown>;

const object = (properties: Record<string, Schema>): Schema => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

const propertiesOf = (schema: Schema): [string, Schema][] =>
  Object.entries((schema.properties ?? {}) as Record<string, Schema>);

function bound(schema: Schema, maxChars: number): Schema {
  const result = Object.fromEntries(Object.entries(schema).filter(([key]) => !LEFT_OUT.includes(key)));
  const types = [schema.type].flat();
  if (types.includes('string') && !schema.enum && !('const' in schema)) {
    result.maxLength = Math.min(Number(schema.maxLength ?? maxChars), maxChars);
  }
  if (types.includes('array')) {
    result.maxItems = Math.min(Number(schema.maxItems ?? MAX_ITEMS), MAX_ITEMS);
    result.items = bound((schema.items ?? {}) as Schema, maxChars);
  }
  if (Array.isArray(schema.anyOf)) result.anyOf = schema.anyOf.map((option) => bound(option, maxChars));
  if (schema.properties) {
    result.properties = Object.fromEntries(
      propertiesOf(schema).map(([key, value]) => [key, bound(value, key === 'why' ? MAX_CHARS.why : maxChars)]),
    );
  }
  return result;
}

/** The choice sits under `step` because a strict schema's root must be an object. */
export function stepSchema(tools: ToolSpec[], maySpeak: boolean): Schema {
  const uses = tools.map(({ name, parameters }) =>
    object({ tool: { type: 'string', enum: [name] }, arguments: bound(parameters, MAX_CHARS.argument) }),
  );
  const say = object({ say: { type: 'string', maxLength: MAX_CHARS.say } });
  return object({ step: { anyOf: maySpeak ? [...uses, say] : uses } });
}

function describeArgument([name, schema]: [string, Schema]): string {
  const options = [schema, ...((schema.anyOf ?? []) as Schema[])];
  const values = options.flatMap((option) => (option.enum ?? []) as unknown[]);
  const nullable = options.some((option) => [option.type].flat().includes('null'));
  const description = options.find((option) => option.description)?.description;
  const facts = [description, values.join('|'), nullable && 'or null'].filter(Boolean);
  return facts.length > 0 ? `${name} (${facts.join(' ')})` : name;
}

/** A server enforces the schema without showing it to the model, so the prompt must describe it. */
export function stepInstructions(tools: ToolSpec[], maySpeak: boolean): string {
  const list = tools.map(({ name, description, parameters }) => {
    const taken = propertiesOf(parameters).filter(([key]) => key !== 'why');
    return `- ${name}: ${description}${taken.length > 0 ? ` Takes ${taken.map(describeArgument).join(', ')}.` : ''}`;
  });
  return [
    'Reply with one JSON step.',
    'To use a tool: {"step":{"tool":"NAME","arguments":{"why":"a short reason"}}}, with its other arguments.',
    ...(maySpeak ? ['To speak and then listen: {"step":{"say":"WORDS"}}.'] : []),
    'Tools:',
    ...list,
  ].join('\n');
}

const reply = z.object({
  step: z.union([z.object({ tool: z.string(), arguments: z.unknown() }), z.object({ say: z.string() })]),
});

/** The step as the answer that a model with native tools would have given. Undefined when it can't be read. */
export function readStep(json: string): Answer | undefined {
  const step = reply.safeParse(parseJson(json)).data?.step;
  if (!step) return undefined;
  if ('tool' in step) {
    return { text: '', calls: [{ name: step.tool, arguments: JSON.stringify(step.arguments ?? {}) }], complete: true };
  }
  // At the bound, it was the grammar that closed the string, most likely in the middle of a word.
  const text = step.say.length < MAX_CHARS.say ? step.say : takeSentences(`${step.say} `).sentences.join(' ');
  return { text, calls: [], complete: true };
}
