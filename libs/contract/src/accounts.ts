import { z } from 'zod';

export const meSchema = z.object({ name: z.string(), role: z.enum(['guest', 'user', 'admin']) }).meta({ id: 'Me' });
export type Me = z.infer<typeof meSchema>;
