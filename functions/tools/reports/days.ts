import * as z from 'zod';

/** How far a report looks back or ahead. */
export const days = z.number().int().min(1).max(3650).optional();
