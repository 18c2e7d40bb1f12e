import { Module, type OnModuleInit } from '@nestjs/common';
import { IntakeModule } from '../intake/intake.module.js';
import { KindRules } from '../intake/kind-rules.js';
import { CombinedController } from './combined.controller.js';
import { HandIn } from './hand-in.js';
import { LinkReturnController } from './link-return.controller.js';
import { CollectListsController } from './lists.controller.js';
import { RoundController } from './round.controller.js';
import { Rounds } from './rounds.js';

/** The way back: returns, their merge, and what follows a combine. */
@Module({
  imports: [IntakeModule],
  controllers: [RoundController, LinkReturnController, CollectListsController, CombinedController],
  providers: [Rounds, HandIn],
})
export class CollectModule implements OnModuleInit {
  constructor(private readonly rules: KindRules) {}

  onModuleInit(): void {
    this.rules.register('return', { worksOnParent: true });
    this.rules.register('merge', { worksOnParent: true });
  }
}
