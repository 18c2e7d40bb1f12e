import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Counts, ErrorCode, Kind, Language, Question, Status, Text, Unit } from '#contract';

const optional = { nullable: true };

/** A question that was answered, with the task's options as they were when it was asked. */
export interface Answered extends Pick<Question, 'option' | 'prompt'> {
  options: Record<string, unknown>;
  answer: Record<string, unknown>;
  choice?: Question['choices'][number]['label'];
}

/** The task as it stood before its latest answer. */
export interface Fallback {
  /** Left out if it may quote passwords. The job then puts it anew. */
  question?: Question;
  /** What the question gains when it comes back. */
  aids: Pick<Question, 'last_answer' | 'slip'>;
  options: Record<string, unknown>;
  warnings: Text[];
  answers: Answered[];
}

/** A task as Postgres holds it. Properties are named as the columns, so that `RETURNING *` gives one too. */
@Entity('tasks')
export class TaskRow {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') kind!: Kind;
  @Column('uuid', optional) parent_id!: string | null;
  @Column('text') owner_id!: string;
  @Column('text') owner_name!: string;
  @Column('text') language!: Language;
  @Column('text', optional) dataset!: string | null;
  /** An owner's tasks in one slot run one at a time. A task waiting in line does not hold it yet. */
  @Column('text') slot!: string;
  @Column('boolean') holds_slot!: boolean;
  /** Its priority as a number: see `urgencyOf`. */
  @Column('smallint') urgency!: number;
  @Column('integer', optional) queue_position!: number | null;
  @Column('jsonb') options!: Record<string, unknown>;
  @Column('text', optional) file_name!: string | null;
  @Column('text', optional) input_key!: string | null;
  @Column('double precision') input_bytes!: number;
  @Column('text', optional) password_key!: string | null;
  /** The password goes when the task expires, and not when it ends. */
  @Column('boolean') keeps_password!: boolean;
  @Column('text', optional) idempotency_key!: string | null;
  @Column('text', optional) request_digest!: string | null;

  @Column('text') status!: Status;
  @Column('integer') version!: number;
  @Column('integer') attempt!: number;
  @Column('integer') deaths!: number;
  @Column('timestamptz', optional) lease_until!: Date | null;
  @Column('jsonb') phase!: Text;
  @Column('text', optional) step!: string | null;
  @Column('text', optional) unit!: Unit | null;
  @Column('double precision') done!: number;
  @Column('double precision') total!: number;
  @Column('integer', optional) eta_seconds!: number | null;
  @Column('jsonb', optional) question!: Question | null;
  @Column('jsonb') answers!: Answered[];
  /** Where it returns to if that answer does not work, for a client that asked for this. */
  @Column('jsonb', optional) fallback!: Fallback | null;
  /** The job's own state at its last commit, and how many commits it has made. */
  @Column('jsonb', optional) checkpoint!: { commits: number; state: unknown } | null;

  @Column('jsonb', optional) message!: Text | null;
  @Column('jsonb') warnings!: Text[];
  @Column('text', optional) error_code!: ErrorCode | null;
  @Column('jsonb', optional) result!: Counts | null;
  @Column('text', optional) result_key!: string | null;
  @Column('text', optional) result_name!: string | null;
  @Column('double precision') result_bytes!: number;
  @Column('boolean') expired!: boolean;

  @Column('timestamptz') created_at!: Date;
  @Column('timestamptz') status_since!: Date;
  @Column('timestamptz') updated_at!: Date;
  @Column('timestamptz', optional) started_at!: Date | null;
  @Column('timestamptz', optional) finished_at!: Date | null;
  @Column('timestamptz', optional) expires_at!: Date | null;
}
