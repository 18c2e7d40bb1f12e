import type { Packer } from '../packer.js';
import { PartStrings, type StringCache } from './part-strings.js';

/** What the cells of one workbook in the result share. */
export class PartBook {
  readonly strings: PartStrings;
  /** A formula in it has no stored result. */
  recalculate = false;
  private readonly ownMetadata = new Map<number, number>();

  /** `common` holds what the sheets that are the same in every part use. They are written first. */
  constructor(
    cache: StringCache,
    private readonly packer: Packer,
    private readonly common?: PartBook,
  ) {
    this.strings = new PartStrings(cache, common?.strings);
  }

  /** The source's `vm` values that its cells use, such as for a picture in a cell. */
  get valueMetadata(): number[] {
    return [...(this.common?.valueMetadata ?? []), ...this.ownMetadata.keys()];
  }

  valueMetadataOf(vm: number): number | undefined {
    if (!this.packer.keepsValueMetadata(vm)) return undefined;
    if (!this.ownMetadata.has(vm))
      this.ownMetadata.set(vm, (this.common?.ownMetadata.size ?? 0) + this.ownMetadata.size + 1);
    return this.ownMetadata.get(vm);
  }
}
