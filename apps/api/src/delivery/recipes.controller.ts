import { Body, Controller, Delete, Get, type OnModuleInit, Param, Patch, Put } from '@nestjs/common';
import { z } from 'zod';
import {
  type Recipe,
  type RecipeChange,
  recipeChange,
  recipeName,
  type RecipeRequest,
  recipeRequest,
  recipeSchema,
  Refusal,
  text,
} from '#contract';
import { deleteRecipe, findRecipe, listRecipes, renameRecipe, saveRecipe } from '#delivery';
import { Database, TaskRepository } from '#platform';
import { Access, type Caller, CurrentCaller } from '../identity/index.js';
import { KindRules } from '../intake/kind-rules.js';
import type { Options } from '../intake/options.js';
import { Operation } from '../openapi/operation.js';
import { withParts } from './with-parts.js';

function noRecipe(name: string): never {
  throw new Refusal('not_found', text('recipe_not_found', { name }));
}

@Controller('recipes')
@Access('caller')
export class RecipesController implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly tasks: TaskRepository,
    private readonly rules: KindRules,
  ) {}

  onModuleInit(): void {
    this.rules.register('split', { expand: (ownerId, given) => this.withRecipe(ownerId, given) });
  }

  @Get()
  @Operation({
    id: 'listRecipes',
    summary: 'List your recipes, the newest first',
    returns: z.object({ items: z.array(recipeSchema) }),
  })
  async list(@CurrentCaller() caller: Caller): Promise<{ items: Recipe[] }> {
    return { items: await listRecipes(this.database, caller.id) };
  }

  @Get(':name')
  @Operation({ id: 'getRecipe', summary: 'Read a recipe', returns: recipeSchema })
  async read(@Param('name', { schema: recipeName }) name: string, @CurrentCaller() caller: Caller): Promise<Recipe> {
    return (await findRecipe(this.database, caller.id, name)) ?? noRecipe(name);
  }

  @Put(':name')
  @Operation({
    id: 'saveRecipe',
    summary: 'Save a finished split as a recipe',
    description: 'It takes the place of your recipe of that name. Use it as the option `recipe` of a split.',
    returns: recipeSchema,
    refusals: ['wrong_status', 'expired', 'conflict'],
  })
  async save(
    @Param('name', { schema: recipeName }) name: string,
    @Body({ schema: recipeRequest }) { task_id }: RecipeRequest,
    @CurrentCaller() caller: Caller,
  ): Promise<Recipe> {
    const task = await this.tasks.find(task_id, caller.role === 'admin' ? undefined : caller.id);
    if (!task) throw new Refusal('not_found', text('task_not_found'));
    return saveRecipe(this.database, caller.id, name, withParts(task));
  }

  @Patch(':name')
  @Operation({ id: 'renameRecipe', summary: 'Rename a recipe', returns: recipeSchema, refusals: ['conflict'] })
  async rename(
    @Param('name', { schema: recipeName }) name: string,
    @Body({ schema: recipeChange }) change: RecipeChange,
    @CurrentCaller() caller: Caller,
  ): Promise<Recipe> {
    return (await renameRecipe(this.database, caller.id, name, change.name)) ?? noRecipe(name);
  }

  @Delete(':name')
  @Operation({ id: 'deleteRecipe', summary: 'Delete a recipe' })
  async remove(@Param('name', { schema: recipeName }) name: string, @CurrentCaller() caller: Caller): Promise<void> {
    if (!(await deleteRecipe(this.database, caller.id, name))) noRecipe(name);
  }

  /** The task gets a copy of the options, so a later change to the recipe does not change the task. */
  private async withRecipe(ownerId: string, given: Options): Promise<Options> {
    const { recipe: name } = given;
    if (typeof name !== 'string') return given;
    const recipe = await findRecipe(this.database, ownerId, name.trim());
    if (!recipe) throw new Refusal('invalid_request', text('recipe_not_found', { name }));
    // An earlier `new_columns` was about another recipe's header.
    return { new_columns: undefined, ...recipe.options, ...given };
  }
}
