import type { Tool } from 'deskline';
import { answer } from './answer.js';
import { ask } from './ask.js';
import { bookAppointment } from './book-appointment.js';
import { cancelAppointment } from './cancel-appointment.js';
import { endCall } from './end-call.js';
import { findSlots } from './find-slots.js';
import { handOff } from './hand-off.js';
import { lookUpCaller } from './look-up-caller.js';
import { moveAppointment } from './move-appointment.js';
import { note } from './note.js';
import { sendMessage } from './send-message.js';

export const builtInTools: Tool[] = [
  findSlots,
  note,
  answer,
  lookUpCaller,
  bookAppointment,
  moveAppointment,
  cancelAppointment,
  sendMessage,
  ask,
  handOff,
  endCall,
];
