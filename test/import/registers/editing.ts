import { describe, expect, it } from 'vitest';
import { people, register, UPDATE } from './register.js';

export function editsByHand(office) {
  describe('one record', () => {
    it('is added and corrected under the rules of an import, and has a history', async () => {
      const { user, other, path, patch, load, first } = await register(office, people(2));
      const refusal = (method, key, json) => other.refusal(method, path(key), { json });
      expect(await refusal('PATCH', 1, { pay: 'much', id: 7 })).toMatchObject({
        status: 400,
        errors: [{ field: 'id' }, { field: 'pay', code: 'invalid_format' }],
      });
      expect((await refusal('PATCH', 1, { pay: '1,500' })).status).toBe(400);
      expect((await refusal('PATCH', 1, { wage: 1 })).status).toBe(400);
      expect((await refusal('PATCH', 9, { pay: 1 })).status).toBe(404);
      expect((await refusal('POST', '', { id: '１' })).status).toBe(409);
      expect((await refusal('POST', '', { name: 'x' })).errors).toMatchObject([{ code: 'required' }]);

      expect(await patch(1, { id: 1, pay: '¥1,234.50', name: '' })).toMatchObject({
        pay: 1234.5,
        name: null,
        updated_by: other.name,
      });
      expect((await patch(2, { pay: 10 })).updated_by).toBe(user.name);
      const later = await load([[1, 'Ann', null]], UPDATE);
      expect((await user.get(`${path(1)}/history`)).items).toMatchObject([
        { change: 'update', task_id: later.task_id, fields: [{ name: 'name', old: null, new: 'Ann' }] },
        {
          by: other.name,
          task_id: null,
          fields: [
            { old: 'P1', new: null },
            { old: 10, new: 1234.5 },
          ],
        },
        { change: 'insert', by: user.name, fields: [{ new: 1 }, { new: 'P1' }, { new: 10 }] },
      ]);
      await user.next(later, 'undo');
      expect(await user.failures(await user.next(first, 'undo'))).toEqual({ 2: ['changed_since'] });

      expect(await other.post(path(), { id: 3 })).toMatchObject({ created_by: other.name, _can_delete: true });
      expect((await user.refusal('DELETE', path(3))).status).toBe(403);
      await other.json('DELETE', path(3));
    });

    it('is not overwritten once it has changed since it was read', async () => {
      const { user, path, patch } = await register(office, people(1));
      const read = async () => ({ 'If-Match': (await user.request('GET', path(1))).headers.get('etag') });
      const headers = await read();
      await patch(1, { pay: 11 });
      const stale = await user.refusal('PATCH', path(1), { json: { pay: 12 }, headers });
      expect(stale).toMatchObject({ status: 412, current: { pay: 11 } });
      expect((await user.json('PATCH', path(1), { json: { pay: 12 }, headers: await read() })).pay).toBe(12);
    });
  });
}
