import { defineTool, Refusal, summaries } from 'deskline';

export const lookUpCaller = defineTool({
  name: 'look_up_caller',
  kind: 'read',
  description: "Lists the caller's appointments. Note their name and birth date first.",
  input: {},
  async run(_, context) {
    const found = await context.verifyCaller();
    if (found instanceof Refusal) return found;
    const appointments = found.appointments.map((each) => ({ id: each.id, is: summaries.request(each) }));
    return { ok: true, name: found.customer.name, appointments };
  },
});
