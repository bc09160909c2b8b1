// The parts that the shapes of manifests are made of. Each message goes on from the name of its key.
import * as v from "valibot";
import { eitherOf } from "../../names.ts";
import { isRecord, scalarText } from "../../values.ts";

export type Shape = v.GenericSchema;

/** What one host asks of its JSON files. */
export interface Shapes {
  manifest?: Shape;
  /** What its validator and its earlier versions refuse in a manifest, and it now ignores. */
  notes?: Shape;
  marketplace?: Shape;
  /** One entry of a marketplace. */
  entry?: Shape;
  /** A project's settings, apart from their hooks. */
  settings?: Shape;
  /** What stands under an event. */
  hookGroups?: Shape;
  server?: Shape;
  languageServer?: Shape;
  monitors?: Shape;
}

/** A test, with what a report needs to know of it. */
export interface Requirement {
  (value: string): boolean;
  /** The words that are known. A later version of the host may know more. */
  choices?: readonly string[];
  /** It is about the form of a path. */
  isOfPath?: true;
  /** The right text, where that is certain. */
  mend?(value: string): string | undefined;
}

export const text = v.string("must be text");
export const flag = v.boolean("must be true or false");
export const anything = v.unknown();

export function textThat(test: Requirement, message: string): Shape {
  return v.pipe(text, v.check(test, message));
}

export function matching(pattern: RegExp, message: string): Shape {
  return textThat((value) => pattern.test(value), message);
}

export const filled = matching(/./s, "must not be empty");
export const address = textThat(URL.canParse, "must be a web address");

export function oneOf(choices: readonly string[], message = `must be ${eitherOf([...choices])}`): Shape {
  return textThat(Object.assign((value: string) => choices.includes(value), { choices }), message);
}

export function listOf(item: Shape): Shape {
  return v.array(item, "must be a list");
}

const map = v.custom<Record<string, unknown>>(isRecord, "must be an object");

export function mapOf(value: Shape, key: Shape = text): Shape {
  return v.pipe(map, v.record(key as typeof text, value));
}

/** Other keys are allowed. */
export function object(required: Record<string, Shape>, optional: Record<string, Shape> = {}): Shape {
  const rest = Object.entries(optional).map(([key, shape]) => [key, v.optional(shape)]);
  return v.pipe(map, v.looseObject({ ...required, ...Object.fromEntries(rest) }, "is missing"));
}

export function closedObject(required: Record<string, Shape>, optional: Record<string, Shape>): Shape {
  const keys = oneOf(Object.keys({ ...required, ...optional }), "is no key that it knows there");
  return v.pipe(object(required, optional), mapOf(anything, keys));
}

/** The shape goes by the value's type, so that a fault is reported where it is and not as "none of these". */
export function either(shapes: Partial<Record<"text" | "flag" | "list" | "object", Shape>>, message: string): Shape {
  const refusal = v.never(message);
  return v.lazy((value) =>
    (typeof value === "string" && shapes.text) || (typeof value === "boolean" && shapes.flag) ||
    (Array.isArray(value) && shapes.list) || (isRecord(value) && shapes.object) || refusal
  );
}

/** The shape goes by one key of an object. */
export function byKey(key: string, shapes: Record<string, Shape>, byDefault?: Shape): Shape {
  const unknown = object({ [key]: oneOf(Object.keys(shapes)) });
  return v.lazy((value) => {
    const kind = isRecord(value) ? value[key] : undefined;
    return kind === undefined
      ? byDefault ?? unknown
      : Object.hasOwn(shapes, scalarText(kind))
      ? shapes[scalarText(kind)]!
      : unknown;
  });
}

export function orNull(shapes: Record<string, Shape>): Record<string, Shape> {
  return Object.fromEntries(Object.entries(shapes).map(([key, shape]) => [key, v.nullable(shape)]));
}

/** A path that starts with `./`, unless `other` allows it, and has the ending if one is given. */
export function path(ending?: string, other?: RegExp): Shape {
  const starts = (value: string): boolean => value.startsWith("./") || !!other?.test(value);
  const mend = (value: string): string | undefined =>
    /^\.\.|[:\\]/.test(value) || !value ? undefined : `./${value.replace(/^(?:\$\{\w+\})?\/|^\.$/, "")}`;
  const ends = (value: string): boolean => !ending || value.endsWith(ending) || !!other?.test(value);
  return v.pipe(
    text,
    v.check(Object.assign(starts, { isOfPath: true, mend }), "does not start with ./"),
    v.check(ends, `must name a file that ends in ${ending}`),
  );
}
