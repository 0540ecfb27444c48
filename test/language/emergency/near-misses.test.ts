import { expect, test } from 'vitest';
import { readEmergency, type Trade } from '../../../src/language/emergency.js';
import { list, misread } from '../sentence-lists.js';

test.each<[Trade, string]>([
  [
    'clinic',
    `
    i cant chew on the left side
    my chest x ray is on monday so not that day
    i had a reaction to the numbing stuff once
    my stitches came out on their own
    i cant breathe well through my nose when i lie back
    my mouth is really dry from my medication
    i got hit with a late fee for my teeth whitening
    my kid has a wiggly tooth thats about to come out
    my gums are sore after the deep cleaning
    i took one of the pain pills at eight
    i feel sick about missing my appointment
    my retainer is tight
    im allergic to penicillin it gives me hives
    i had my wisdom teeth out in the fall
    my jaw clicks when i eat
    i gag easily during x rays
    my son plays hockey and needs a mouth guard for his teeth
    i was told to change the gauze once and it all looks fine
    my front tooth has a little chip from a fork
    i take ten milligrams of my blood pressure pill
    i cant breathe thru my nose so the cleaning might be tricky
    i dont see the point of another cleaning so soon
    i took two ibuprofen and its a bit better
    ive been taking those pills for twenty days
    my sons baby tooth came out last night is that fine
    my crown came right out when i was eating toffee
    there was a little blood on the gauze but its stopped
    im a bit stuffed up and cant really breathe out of my nose
    i fainted once at a blood draw years ago
    i take seizure medication should i tell the dentist
    my tooth is sensitive to cold
    my gums are a little puffy around the back tooth
    i wont be here much longer we are moving to ohio so send my records
    i cant take this toothache anymore do you have anything tomorrow
    i took all the antibiotics and it feels much better
    i had eight teeth cleaned and the pills were fine
    my filling fell out and the tooth is missing a corner
    my daughter fell asleep and her loose tooth came out
    my gums bleed when i brush and i keep going through floss
    my lip is still numb and feels huge from the shot
    im confused about the heating pad instructions
    i wont be around after today until the twelfth
    i took my pills at ten this morning like always
    i have twenty pills left do i need more
    my son lost a tooth and wants to know about the tooth fairy
    i hit a pothole and ill be late for my tooth cleaning
    the extraction went fine just a little bleeding the first day
    my jaw aches in the morning i think i grind
    im pregnant and my gums are bleeding a little
    i have a chest infection so i should reschedule
    i get dizzy when the chair goes back just so you know
    im scared of needles and i hate the sight of blood
    i had a fall last year and chipped a tooth
    i cant talk right now can you text me
    my face feels funny from the numbing is that normal
    i ate a whole bag of gummies and my tooth hurts
    my son has a game so he is out on friday and needs his teeth cleaned
    i have the flu im throwing up and dizzy so i need to cancel
    my neck is stiff from the chair
    i ran here so im out of breath sorry
    today is my last day of insurance
    i took the last of my pills yesterday
    i had twelve fillings as a kid
    my son fell at school but his teeth look fine i just want a check
    it bled a little when i flossed
    i have a sore throat so i should move my cleaning
    i have asthma and ill bring my inhaler
    my tongue keeps catching on a sharp edge
    my denture fell out and now a tooth is missing from it
    i get headaches from clenching
    i cant see that far ahead in my calendar
    i took a couple of advil and it helped
    my tooth came out of my partial
    my cheek bled a bit where i bit it but its fine now
    i have high blood pressure and im nervous about the visit
    my daughter hit a growth spurt and her teeth are crowded
    i snore and my wife says i should get a mouth guard
    my temporary crown popped out
    i need to cancel i have a migraine
    do i need to stop my blood thinners first
    ive had enough of this retainer`,
  ],
  [
    'salon',
    `
    my hair is falling out a bit since the baby
    do you do hot wax for legs
    my bangs keep getting in my eyes
    the last color made my scalp a bit itchy
    i want to go jet black
    can i get my brows done if i have a sunburn
    im ready to end things with my bangs
    my curls have dropped on one side
    my scalp is a little dry
    i want to take ten inches off and donate it
    i wont be around next week so can we do the week after
    i want about three inches off the bottom
    this wedding is going to be the death of me
    my hair is so dry its choking on product
    i have a faint line where the color grew out
    im allergic to latex it makes my hands itch
    i got sunburned and my skin is peeling can i still get a facial
    i want to end it with a blowout
    my hair is hopeless i need a razor cut
    i want it cut to my chest its too heavy
    im sick of living with these bangs
    the color bled all over my pillow
    i want my lips to look bigger do you do filler
    my hair went purple from the shampoo
    i burned my hair with the iron and the ends are fried
    i have a blister from my shoes can i still get a pedicure
    do you use a glue that is safe near the eyes
    i have a vision for my hair and im scared to go short
    my roots are going gray and i look pale
    i want a smoky eye for the wedding
    im dying to try the purple
    i spilled coffee on my calendar when is my appointment
    im so done with this color
    i want to chop it all off
    my lips are chapped can i still get a wax
    the heat from the dryer makes me sleepy
    my last stylist butchered it and i wanted to cry
    my hair is limp and lifeless
    i want something that wont bleed onto my towels
    can you fix a nail that split
    i want to go blue this time
    my eyes are puffy in the mornings do you have a treatment`,
  ],
  [
    'plumber',
    `
    im redoing the kitchen floor and need the pipes moved
    the heater is off and we are cold
    the well water is a bit cloudy
    the dryer vent needs cleaning
    i want the smoke detectors replaced while youre here
    the toilet keeps running all night
    we need the main line snaked its been slow
    my shower has no pressure
    theres a drip under the sink when the dishwasher runs
    the fireplace wont light
    the laundry tub is cracked and i want a new one
    the shower goes cold after five minutes
    i want a bigger sump pump before the spring
    the gas company says i need a permit for the new heater
    the toilet tank is filling slowly
    my water heater is fifteen years old
    the hose outside has a pinhole
    i want the ceiling checked where the old leak was
    the furnace started making a noise
    the kitchen sink takes a while to drain
    the furnace is such a headache i want it replaced
    the smoke alarm chirps because it needs a battery
    theres an old water stain on the ceiling id like looked at
    the tap drips and i cant get it to stop dripping
    the igniter sparks but the burner doesnt light
    i need a three inch drain pipe put in the basement
    theres two inches of water sitting in the tub it drains slow
    the hot water is scalding id like it turned down
    we had a flood a couple years back and want a sump pump
    the water bill keeps going up
    the toilet wont stop running
    the heater is giving me a headache its broken again
    my water pressure keeps rising and falling
    the pilot blew out on the water heater
    the pipe is about two feet down in the yard
    the toilet is hissing after it flushes
    the kitchen drain smells bad
    i need a gas line run for a new stove
    i cant get the faucet handle off
    the heat is out and my kid is home sick so mornings are best
    i need someone to bleed the radiators they keep going cold
    the gutter is overflowing do you do gutters
    the garden hose split can you recommend one
    the gas water heater makes a ticking noise
    i want a carbon monoxide detector put in by the furnace
    the leak is tiny ive got a bucket under it
    theres a small wet patch on the basement floor
    id like a quote for a gas fireplace
    the sump pump keeps going on and off
    the water is really hot and the light on the heater is blinking
    i want a gas fire in the living room
    the shower head is spraying sideways
    it was pouring rain so i missed the plumber
    the hot water smells a bit metallic
    i dont know where the shutoff is id like someone to label the valves sometime
    the disposal is humming and wont turn
    my dishwasher isnt draining all the way
    we are filling up the pool next week and need a hose bib
    the tank is about five feet from the wall in the garage
    the furnace is making a rattling noise
    the faucet has been dripping for weeks and wont stop
    the water takes forever to get hot
    theres a sewer smell in the guest bath now and then
    i want to move the washer six feet over in the basement
    we shut the water off so its fine until monday
    the outside tap is leaking a bit
    the detector needs a new battery it keeps beeping
    do you install gas ranges
    the shower drain is slow and i end up standing in water
    the boiler is due for its yearly service
    the tub faucet drips about a cup a day
    the basement gets a little damp when it rains
    i need the gas dryer hooked up
    the water smells like chlorine
    my toilet rocks a bit on the floor
    the pipes bang when the washer stops
    i had a leak through the ceiling last year and want it checked
    the heater keeps going out
    id like a shutoff valve added`,
  ],
  [
    'general',
    `
    im shaking things up and want a new time
    i almost died laughing
    my husband is out of town
    i cant take any more time off work
    i wont be around much in july
    i quit smoking so i have more time now
    sorry i dropped the phone on the floor
    my daughter is sick so i need to cancel
    i just got off the bridge ill be there soon
    im not going to make it tonight can we reschedule
    my alarm didnt go off and i overslept
    i want to end it the membership i mean
    im at the gas station ill be there in ten
    sorry my kid is throwing a fit in the background
    i got a big shock when i saw the time
    my phone is blowing up today
    im standing in the kitchen looking at my calendar
    my husband is on the second floor and not answering so ill book for him
    im dead tired can we make it later
    sorry something is burning on my to do list i need to move friday
    im done with work at five
    my mother passed away so i need to cancel
    i was shocked how fast you got in touch
    i dont see the point in waiting lets book it
    i want to jump on the first opening
    i was in a car accident last month and missed my visit
    this traffic is killing me
    please help me find a time on tuesday
    i wont be here on friday
    i left a note for the owner last week
    sorry the baby is screaming can you repeat that
    i fell behind on my appointments
    im in a hurry can we do this quick
    i wont be around tomorrow morning
    my boss is going to kill me if im late
    im at the end of my rope with this schedule
    i have to take my dad to the hospital on monday so can we move it
    my alarm is going off hang on`,
  ],
])('everyday talk that shares words with an emergency is not one on a %s line', (trade, sentences) => {
  expect(misread(list(sentences), (text) => readEmergency(text, { trade })?.kind, undefined)).toEqual([]);
});
