import * as z from 'zod';
import type { Tool } from './tool.ts';

export type FieldType = 'string' | 'number' | 'boolean';

export interface Field {
  type: FieldType;
  required: boolean;
  choices?: string[];
}

/** A tool's arguments, read off its zod schema. Throws for an input that is not flat. */
export function fieldsOf(tool: Tool): Map<string, Field> {
  return new Map(
    Object.entries(tool.input.shape).map(([key, schema]) => [key, fieldOf(schema, `${tool.name}.${key}`)]),
  );
}

function fieldOf(schema: z.core.$ZodType, path: string): Field {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable || schema instanceof z.ZodDefault) {
    return { ...fieldOf(schema.unwrap(), path), required: false };
  }
  if (schema instanceof z.ZodEnum) return { type: 'string', required: true, choices: schema.options.map(String) };
  const { type } = schema._zod.def;
  if (type === 'string' || type === 'number' || type === 'boolean') return { type, required: true };
  throw new TypeError(`${path} must be text, a number, a boolean or a choice`);
}

export interface ToolSchema {
  name: string;
  description: string;
  parameters: {
    type: 'object';
    properties: Record<string, { type: FieldType; description?: string; enum?: string[] }>;
    required: string[];
    additionalProperties: false;
  };
}

/** Bounds are left out: they cost tokens, some providers reject them, and the validator enforces them anyway. */
export function schemaOf(tool: Tool): ToolSchema {
  const { properties = {} } = z.toJSONSchema(tool.input, { io: 'input' });
  const listed = [...fieldsOf(tool)].filter(([key]) => !tool.unlisted?.includes(key));
  const property = ([key, { type, choices }]: [string, Field]): [
    string,
    ToolSchema['parameters']['properties'][string],
  ] => {
    const json = properties[key];
    const description = typeof json === 'object' ? json.description : undefined;
    return [key, { type, ...(choices && { enum: choices }), ...(description && { description }) }];
  };
  return {
    name: tool.name,
    description: tool.description,
    parameters: {
      type: 'object',
      properties: Object.fromEntries(listed.map(property)),
      required: listed.filter(([, field]) => field.required).map(([key]) => key),
      additionalProperties: false,
    },
  };
}
