/** The few lines for a caller who asks in Spanish for help or for a person. The English line follows each. */
export const spanish = {
  emergency: 'Si alguien está en peligro, cuelgue y llame al nueve uno uno ahora.',
  person: 'Un momento, por favor. Este asistente solo habla inglés.',
};
