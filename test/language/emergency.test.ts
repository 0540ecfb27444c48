import { expect, test } from 'vitest';
import { readEmergency, type Trade } from '../../src/language/emergency.js';
import { heard, misread } from './sentence-lists.js';

const TRADES: Trade[] = ['clinic', 'salon', 'plumber', 'general'];
const at =
  (trade: Trade) =>
  (text: string): string | undefined =>
    readEmergency(text, { trade })?.kind;

const ANYWHERE = {
  medical: `
    I can't breathe. | He's not breathing! | She isn't breathing. | It won't stop bleeding. | I'm having chest pains.
    My chest feels really tight. | Her face is drooping and her speech is slurred. | My dad just collapsed.
    He passed out. | I can't wake her up. | She took too many pills. | I think he's overdosed.
    My throat is closing up.
    No, I can't breathe. | I don't know, chest pain I think. | I'm not sure if it's a heart attack.
    He's having a seizure.
    I'm having a hard time breathing. | The bleeding hasn't stopped. | There's blood everywhere.
    My son swallowed bleach.
    I had a heart attack last year and it's happening again. | I can't, um, breathe.
    It's been bleeding for three hours.
    No fever, but trouble breathing. | I don't have insurance and my chest hurts. | He's turning blue.
    I can't catch my breath.
    My tongue is swelling. | I can't get the bleeding to stop. | He took a whole bottle of Tylenol. | She won't wake up.
    I think I'm having a stroke. | He can't speak and one side is weak. | I'm bleeding really badly.
    My lips are swelling up.
    I had surgery two weeks ago and now I have chest pain. | I've had chest pain since last month.
    He doesn't seem to be breathing.
    I've never had chest pain like this. | What do I do if he's not breathing? | The chest pain started two weeks ago.
    It feels like an elephant is sitting on my chest. | He fell and hit his head and he's not responding.
    I've got bleach in my eye.
    My mom fell and isn't moving. | The bleeding is really bad. | He's out cold. | I'm struggling for breath.`,
  self_harm: `
    I want to kill myself. | I've been thinking about suicide. | I don't want to live anymore.
    I just want to end it all.
    My daughter is threatening to hurt herself. | I want to die. | Everyone would be better off without me.`,
  gas: `
    I smell gas. | It's not an emergency but I smell gas. | There's a strong smell of gas. | It smells like rotten eggs.
    I think we have a gas leak. | The gas line is hissing. | No, it smells like gas. | I can smell, like, gas in here.
    Gas is coming out of the stove. | I don't know why I smell gas.`,
  carbon_monoxide: `
    My carbon monoxide alarm is going off. | The CO detector keeps beeping. | I think it's carbon monoxide poisoning.`,
  fire: `
    The water heater is on fire. | There's a fire in the kitchen. | Smoke is pouring out of the boiler. | Fire!
    The dryer caught fire. | There's smoke coming from the outlet.`,
  other: `
    This is an emergency. | It's an emergency! | I have a dental emergency. | Emergency. | We've got an emergency here.
    No, it's an emergency. | Hi, yes, emergency, please hurry. | I'm calling about an emergency.`,
};

test.each(Object.entries(ANYWHERE))('%s is an emergency in every trade', (kind, sentences) => {
  for (const trade of TRADES) expect(misread(heard(sentences), at(trade), kind)).toEqual([]);
});

test.each<[Trade, string, string]>([
  [
    'plumber',
    'flooding',
    `My basement is flooding. | A pipe burst. | Sewage is backing up into the tub. | There's water everywhere.
    Water is pouring through the ceiling. | I can't shut the water off. | The toilet won't stop overflowing.`,
  ],
  ['clinic', 'medical', 'My cheek is really swollen. | My son knocked out a tooth. | Her front tooth got knocked out.'],
  ['salon', 'medical', 'I have a chemical burn. | My scalp is blistering. | My face is swelling.'],
])('a %s has emergencies of its own', (trade, kind, sentences) => {
  expect(misread(heard(sentences), at(trade), kind)).toEqual([]);
  expect(misread(heard(sentences), at('general'), undefined)).toEqual([]);
});

test('denied, past, supposed and figurative signs are not emergencies', () => {
  const sentences = heard(`
    It's not an emergency. | No trouble breathing. | It isn't bleeding any more. | My gums bleed a bit when I floss.
    Can you install a carbon monoxide alarm? | I need a gas boiler service. | My emergency contact is my wife.
    Do you take emergency appointments? | I'm dying to get a haircut. | Do you use laughing gas? | I don't smell gas.
    No chest pain or shortness of breath. | I don't think it's an emergency. | I had a stroke five years ago.
    What number do I call in case of an emergency? | My face isn't swollen. | It's not flooding, just a drip.
    The basement flooded last year. | This tooth is killing me. | I want to die my hair red. | My phone is dying.
    The bleeding has stopped. | I'm not suicidal. | I have a history of seizures. | I carry an EpiPen. | No emergency.
    You nearly gave me a heart attack. | I need my gas fire serviced. | There's no gas smell. | My chest doesn't hurt.
    I have to cancel, I have a family emergency. | The pipe hasn't burst. | Do you do gas leak inspections?
    My water heater is dying. | What if a pipe bursts at night? | It's a stroke of luck. | I'm flooded with work.
    I don't have any trouble breathing or swallowing. | I cut myself shaving. | I'm a fire fighter.
    I'd like a chest wax.
    I'm a stroke survivor. | The valve is seizing up. | I can't swallow pills. | My mother died of a heart attack.`);
  for (const trade of TRADES) expect(misread(sentences, at(trade), undefined)).toEqual([]);
});

test('a pause in mid-sentence hides no sign, and a pause between sentences makes none', () => {
  const gasped = heard(`
    I think I am having a... stroke | I think he is having a. Stroke. | He is not… breathing | I can't. Breathe.
    I have chest... pain | She isn't, breathing | Stroke! | Help, stroke | He's not - breathing
    My dad, he's, having a, heart, attack | He's. Having a. Heart. Attack right now | I can't... b-breathe | Chest. Pain.`);
  expect(misread(gasped, at('general'), 'medical')).toEqual([]);
  const calm = heard(`
    I'm not having a... stroke | I had a... stroke years ago
    My history is diabetes, stroke, and high blood pressure`);
  expect(misread(calm, at('general'), undefined)).toEqual([]);
  expect(at('general')('I know it by heart. Attack of nerves, sorry.')).toBeUndefined();
});

test('the gravest sign names the emergency', () => {
  expect(at('plumber')("It's an emergency, the basement is flooding and I smell gas")).toBe('gas');
});

test('plain Spanish is heard, and marked as Spanish', () => {
  const read = (text: string): unknown => readEmergency(text, { trade: 'general' });
  expect(read('No puedo respirar')).toEqual({ kind: 'medical', language: 'es' });
  expect(read('No, huele a gas')).toEqual({ kind: 'gas', language: 'es' });
  expect(read('¡Es una emergencia!')).toEqual({ kind: 'other', language: 'es' });
  expect(read('No es una emergencia')).toBeUndefined();
  expect(read('I smell gas')).toEqual({ kind: 'gas', language: 'en' });
});

test("an owner's phrases are plain words, which can be denied like any sign", () => {
  const phrases = ['No heat', 'locked out', '(.*', '', "won't drain"];
  const read = (text: string): string | undefined => readEmergency(text, { trade: 'plumber', phrases })?.kind;
  expect(misread(heard("We have no heat. | I'm locked out! | It will not drain."), read, 'other')).toEqual([]);
  expect(misread(heard("I'm not locked out. | I have no heater. | Hello."), read, undefined)).toEqual([]);
});

test("an owner's phrase is heard in any inflection and across a short gap, but not across a clause", () => {
  const phrases = ['ate chocolate', 'hit by a car', 'no heat'];
  const read = (text: string): string | undefined => readEmergency(text, { trade: 'general', phrases })?.kind;
  const said = heard(`
    He ate some chocolate. | She just ate a whole bar of chocolate. | He's eaten the chocolates.
    She's eating chocolate. | My dog got hit by the neighbour's car. | There's no more heat.`);
  expect(misread(said, read, 'other')).toEqual([]);
  const others = heard(`
    He ate well and he's a chocolate lab. | He never ate chocolate. | She ate no chocolate.
    No problem with the heat. | He ate some chocolate last year.`);
  expect(misread(others, read, undefined)).toEqual([]);
});
