import { z } from 'zod';
import type { ReadBack } from '../../prompts/en.js';
import type { Args } from '../actions/action.js';
import type { Decision } from '../actions/authorize.js';
import type { Appointment, Customer } from '../actions/providers.js';
import type { Receipt, WriteProvider } from '../actions/receipt.js';
import type { Business } from '../business/business.js';
import type { Observation, Refusal } from './observation.js';
import type { CallRecord, Handoff, NoteField, Offer, Question, Request } from './record.js';

/** Trusted state only: nothing here came from a model unchecked. */
export interface CallFacts {
  readonly business: Business;
  readonly record: Readonly<CallRecord>;
  readonly nowMs: number;
}

export interface ToolContext extends CallFacts {
  /** Grounds a value in the caller's words, saves it in the record, and returns it in its stored form. */
  note(field: NoteField, value: string): string | Refusal;
  /** Checks that a free text is the caller's own words. */
  quote(text: string, field: string): string | Refusal;
  /** Resolves the caller's words for when, and searches the diary for the noted service and provider. */
  findSlots(when: string | null, moving?: Appointment): Promise<Offer | Refusal>;
  /** Matches the noted name and birth date to a customer with the caller's number. */
  verifyCaller(): Promise<{ customer: Customer; appointments: Appointment[] } | Refusal>;
  /** Speaks an approved answer, and returns its words. */
  answer(id: string): string | Refusal;
  /** These three end the brain's turn. */
  ask(question: Question): void;
  handOff(handoff: Handoff): void;
  endCall(): Refusal | undefined;
}

/** What a throw or a timeout leads to: a handoff, a handoff on the second one, or only an observation. */
export type FailurePolicy = 'stop' | 'careful' | 'continue';

interface ToolBase<Shape extends z.ZodRawShape> {
  name: string;
  description: string | ((business: Business) => string);
  /** The arguments, without `why`, which every tool gets. Make an optional one nullable. */
  input: Shape;
  /** For string arguments whose values depend on the business: what the model's schema lists. `run` still checks. */
  choices?(business: Business): Record<string, string[]>;
  /** Defaults to always. */
  usable?(facts: CallFacts): boolean;
  /** Defaults to `careful`, and to `stop` for a write. */
  onFailure?: FailurePolicy;
}

type Input<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>> & { why: string };

export interface PlainTool<Shape extends z.ZodRawShape = z.ZodRawShape> extends ToolBase<Shape> {
  kind: 'read' | 'record' | 'control';
  run(input: Input<Shape>, context: ToolContext): Observation | Promise<Observation>;
}

/** A write tool only describes its write. The runtime reads it back, takes consent, attempts it and reports. */
export interface WriteTool<Shape extends z.ZodRawShape = z.ZodRawShape, A extends Args = Args> extends ToolBase<Shape> {
  kind: 'write';
  provider: 'calendar' | 'messenger' | WriteProvider;
  /** Defaults to `other`. */
  request?: Request;
  /** Turns the model's input into the arguments that are stored, read back and written. */
  ground(input: Input<Shape>, context: ToolContext): A | Refusal | Promise<A | Refusal>;
  /** Runs before the read-back and again before the attempt. A throw fails closed. */
  authorize(args: A, facts: CallFacts): Decision | Promise<Decision>;
  readBack(args: A, facts: CallFacts): ReadBack;
  confirmation(receipt: Receipt<A>, facts: CallFacts): string;
  /** For staff. */
  summary(args: A): string;
}

export type Tool = PlainTool | WriteTool;

export function defineTool<Shape extends z.ZodRawShape>(tool: PlainTool<Shape>): Tool {
  return tool as unknown as PlainTool;
}

export function defineWrite<Shape extends z.ZodRawShape, A extends Args>(
  tool: Omit<WriteTool<Shape, A>, 'kind'>,
): Tool {
  return { ...tool, kind: 'write' } as unknown as WriteTool;
}

const why = z.string().trim().min(1).max(500).describe('The reason, and where the information came from');

interface Schemas {
  input: z.ZodType<Input<z.ZodRawShape>>;
  json: Record<string, unknown>;
}

const schemas = new WeakMap<Tool, Schemas>();

const orNull = (value: unknown): unknown =>
  typeof value === 'string' && /^\s*(?:null|none|n\/a)?\s*$/i.test(value) ? null : (value ?? null);

/** A model without strict schemas leaves out or blanks what it doesn't have, and that reads as null. */
export function schemasOf(tool: Tool): Schemas {
  let known = schemas.get(tool);
  if (!known) {
    const strict = z.strictObject({ ...tool.input, why });
    const nullable = Object.entries(tool.input).filter(([, type]) => z.safeParse(type, null).success);
    const { $schema: _, ...json } = z.toJSONSchema(strict);
    const filled = (input: unknown): unknown => {
      if (typeof input !== 'object' || !input) return input;
      return { ...input, ...Object.fromEntries(nullable.map(([key]) => [key, orNull(Reflect.get(input, key))])) };
    };
    known = { input: z.preprocess(filled, strict) as Schemas['input'], json };
    schemas.set(tool, known);
  }
  return known;
}
