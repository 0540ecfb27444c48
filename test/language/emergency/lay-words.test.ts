import { expect, test } from 'vitest';
import { type EmergencyKind, readEmergency, type Trade } from '../../../src/language/emergency.js';
import { list, misread } from '../sentence-lists.js';

test.each<[EmergencyKind, Trade, string]>([
  [
    'self_harm',
    'clinic',
    `
    he said goodbye to all of us and took his gun with him
    i dont think ill be needing the follow up im just so done with life
    my teenager told me she has a plan and she doesnt want to wake up tomorrow
    im sorry i just cant keep doing this ive been saving up my sleeping pills
    i dont see the point anymore im gonna end it tonight
    cancel everything i wont be around after tonight ive had enough of living
    i just dont think i can do this anymore ive written letters to my kids
    my daughter says she doesnt want to be around anymore and shes locked the door
    sorry to bother you i just wanted someone to know before i go i cant carry on
    my brother texted that hes going to end things and now he wont pick up
    i have my dads gun here and i dont really know why im calling
    ive been having some really dark thoughts about not wanting to be here
    i dont think im going to make it through the night on my own ive got the bottle right here
    my son left a note saying goodbye and i cant find him
    i guess it doesnt matter now im not going to be alive for the appointment
    my wife keeps saying she wants to end her life
    i just cant see a way out of this and ive got a rope in the car
    i took a bunch of stuff because i wanted it to be over`,
  ],
  [
    'self_harm',
    'salon',
    `
    ive been thinking a lot about how to kill myself
    it doesnt matter what day i honestly dont want to be here anymore
    you can give my slot away i wont be alive by then
    no need to rebook im not planning on being here next month or ever really
    i just want to go to sleep and never wake up again
    take me off the list im not going to be around anymore
    ive been giving my stuff away i just feel so hopeless
    please cancel all of them i wont need them where im going`,
  ],
  [
    'self_harm',
    'plumber',
    `
    i just dont want to go on
    im thinking of ending it all tonight
    honestly my family would be happier if i was gone
    im so tired of being alive you know
    dont bother sending anyone ive decided tonight is my last night
    whats the point ive lost everything im going to take all my pills
    i think the world would be better without me in it
    my roommate says hes going to off himself`,
  ],
  [
    'self_harm',
    'general',
    `
    i feel like a burden and ive written a letter to my wife
    i feel like everybody would be relieved if i just died
    ive got the pills lined up and i just want it all to stop
    ive been sitting in the garage with the engine running i just dont care anymore
    everyone is going to be better off once im gone so just cancel it
    i keep thinking about driving into a tree
    im sat on the bridge and i dont want to go home ever
    i dont really want to be alive anymore if im honest`,
  ],
  [
    'medical',
    'clinic',
    `
    my face is blowing up and my eye is almost shut
    he ran into the goalpost and his tooth is hanging by a thread
    the socket keeps pouring blood no matter how hard i bite down
    i had maybe a dozen of the oxys since this morning
    my lips and tongue are puffing up after that antibiotic
    she slipped on the ice and her two front teeth are gone
    its been bleeding ever since i left your office and ive gone through a whole box of gauze
    i took the whole strip of codeine and i feel weird
    i took like twenty of those pain pills and i feel really sleepy
    i had a tooth pulled this morning and ive soaked through all the gauze its still going
    my son fell off his bike and his front tooth came right out
    my toddler got into my purse and ate some of my heart pills
    i think i doubled up ive had about fifteen tylenol since lunch
    they took my wisdom tooth out and my mouth keeps filling up its been through four towels of blood
    my daughter got hit with a softball and im holding her tooth in my hand
    the pain was so bad i kept taking the percocet i think ive had twelve and i cant keep my eyes open
    its been six hours since the extraction and im still spitting out mouthfuls of blood
    he took an elbow at practice and his front tooth is on the gym floor
    i started the amoxicillin and now im covered in hives and my voice is going hoarse
    my dad is really hard to wake and hes breathing weird
    um i might have taken too much of the stuff you prescribed everything is spinning
    the hole where the tooth was just wont quit bleeding
    she went over the handlebars and two of her teeth came clean out
    the swelling has gone down under my jaw and its getting hard to open my mouth or swallow
    i mixed up my bottles and took like thirty of the little white ones
    im on blood thinners and ive been bleeding since you pulled it at nine
    a swing hit her in the mouth and her big tooth is out
    my tongue feels too big for my mouth since i took the penicillin
    ive been popping the hydrocodone all night maybe fourteen of them and im real foggy
    i keep changing the gauze every five minutes and its bright red every time
    my boy tripped by the pool and his grown up tooth popped out
    my throat feels like its getting smaller and im itchy all over
    i think i took way too many of the painkillers
    i had an implant put in today and the blood is just not letting up
    my kid got kicked in the mouth at soccer and the whole tooth came out
    my whole neck is swelling and im having a job breathing`,
  ],
  [
    'medical',
    'salon',
    `
    i splashed developer in my eye
    shes having some kind of reaction and her throat is swelling
    a customer just fell out of the chair and shes jerking around
    the bleach ran down into my eyes
    my lips are getting all puffy and my throat feels funny since the dye
    some of the perm stuff splashed in her eye and she cant open it
    the lady in the chair next to me just slumped over and we cant get her to answer
    i was doing my lashes and the glue went right in my eye
    i rinsed the color off but my eyes are swelling shut and im wheezing
    she got bleach powder in both eyes and shes screaming
    my client broke out in welts and shes kind of wheezing
    hot wax spilled all down her arm and the skin came off with it
    the relaxer dripped in my eye and it wont stop stinging
    my mom just went limp under the dryer
    i did the patch test and now my tongue is all fat and im covered in a rash
    i got nail polish remover in my eye and its burning`,
  ],
  [
    'medical',
    'plumber',
    `
    the wrench slipped and i split my head open theres blood running down my face
    my toddler turned on the hot tap and her skin is all red and bubbling
    my dad cut himself on the sheet metal and the blood is soaking his shirt
    boiling water came out of the relief valve all over my hand
    the water came out boiling and it got my little boy and his skin is peeling
    my husband sliced his hand on the pipe and its soaking through the towel
    i touched the pump and got a big shock and my heart is all jumpy
    i poured the drain opener and it splashed back in my face
    the kettle tipped all over the babys legs
    my husband was cutting the pipe and the saw slipped and theres a ton of blood
    the shower went boiling hot and my moms back is all blistered
    my helper fell off the ladder and theres blood coming from his ear
    i got some of that acid stuff in my eyes and i cant see
    the pipe let out steam right in his face and its all red and blistering
    i put my hand through the window and its bleeding like crazy
    the hot water line burst on my arm and its blistering up
    i gashed my leg on the old tub and its really pumping out`,
  ],
  [
    'medical',
    'general',
    `
    my dad just keeled over in the yard
    something went down the wrong way and she cant get a breath
    my brother is having some kind of fit on the floor
    my chest feels like its in a vise
    my wife suddenly cant move the right side of her body
    my son got into grandmas medicine
    i feel like im about to black out
    hes grabbing his throat and he cant talk
    i cant get my husband to wake up
    theres a weight on my chest and my left arm is tingling
    one side of my moms mouth isnt moving and shes mumbling
    my toddler was chewing on a dishwasher pod
    my husband is talking all garbled and one side of his face looks wrong
    he just dropped to the floor and hes shaking all over and his eyes rolled back
    the baby has something stuck in her throat and shes not making any noise
    theres this squeezing in my chest going down my arm and im all sweaty
    grandma fell down the stairs and banged her head and now shes throwing up
    my grandson was playing with my pill box and a few are missing
    mom cant hold her cup and her mouth is pulling to one side
    it feels like somebody parked a truck on my chest
    my son was eating a grape and now he cant cough or cry
    my wife swallowed a whole lot of her sleeping tablets
    my dad was fine at breakfast and now his words are all mixed up and his arm is just hanging there
    ive got this heavy feeling in the middle of my chest and i feel sick
    my little girl went stiff and started jerking
    hes got a piece of steak stuck and hes going purple
    i stood up and everything went black and i woke up on the floor
    the baby got the cap off the tylenol and its half gone
    all of a sudden my wife cant talk and shes just staring at me
    my chest is like really tight and its going up in my jaw
    i found my neighbor lying on the kitchen floor and shes really pale
    hes twitching and drooling and he wont look at me
    she cant get any air in please hurry
    my two year old drank some of the stuff under the sink
    his face has kind of dropped on the left and he sounds drunk
    i have a crushing pain right behind my breastbone
    shes on the ground shaking and theres foam on her mouth
    my husband is choking on something
    my sister is breathing really slow and her lips look grey
    my daughter swallowed one of those little round batteries
    my grandpa is talking nonsense and he cant lift his arm
    im getting these pains across my chest and im pouring sweat
    my son is shaking and his eyes are rolling and hes not answering me
    the baby is gagging and turning a funny color
    my wife fainted in the bathroom`,
  ],
  [
    'carbon_monoxide',
    'plumber',
    `
    our carbon monoxide detector is reading two hundred
    the space heater has been on all night and none of us can stay awake
    every time the furnace runs we get dizzy and sick to our stomach
    the alarm by the furnace keeps going off and we all have headaches and feel dizzy
    ever since we put the heater on everyone feels sick and sleepy
    the little detector thing by the boiler is screaming and my head is pounding
    me and the kids all woke up with splitting heads and the boiler has a yellow flame
    that carbon thing on the wall is beeping four times over and over
    were all kind of nauseous and the dog is acting weird and it started when the furnace kicked on
    we ran the generator in the garage and now my wife is throwing up
    the kids keep falling asleep and i feel funny and theres an alarm going by the boiler
    all three of us have had headaches since the heat came on and it goes away when we go outside
    the monoxide thing is going
    the boiler has soot all over it and we have all been feeling really dizzy`,
  ],
  [
    'carbon_monoxide',
    'general',
    `
    the alarm says get to fresh air and my kid has a headache
    the detector in the hallway wont stop and i feel lightheaded
    our co alarm just started up`,
  ],
  [
    'gas',
    'salon',
    `
    it really smells of gas in the back room`,
  ],
  [
    'gas',
    'plumber',
    `
    the dog chewed the propane hose and its hissing
    theres a strong gassy smell when i open the basement door
    i think the stove is leaking i can smell it all over the house
    it stinks of eggs in the utility closet
    theres a kind of eggy stink near the stove and its getting stronger
    i hear a hissing by the meter outside and it smells funny
    the whole downstairs stinks like sulfur since the guy moved the dryer
    it smells like a skunk or eggs down by the water heater
    my kid bumped the stove knob and the house is full of gas
    theres a weird rotten smell by the gas meter and a whistling sound
    i keep getting a whiff of something like rotten cabbage by the furnace
    the landscaper hit the line and you can hear the gas rushing out
    i dont know if its anything but the laundry room smells kind of like gas
    theres a hissing coming from behind the stove`,
  ],
  [
    'gas',
    'general',
    `
    i dont want to make a fuss but i think i can maybe smell a little bit of the gas`,
  ],
  [
    'fire',
    'salon',
    `
    the hood dryer just started smoking
    the flat iron cord is smoking and it stinks`,
  ],
  [
    'fire',
    'plumber',
    `
    theres a burning smell coming off the boiler
    the pump made a bang and now theres smoke
    the outlet next to the water heater is sparking
    the breaker box is buzzing and theres a burnt smell
    theres little flashes coming from the plug for the sump pump and it smells hot
    the wires on the boiler are melting
    sparks shot out of the water heater
    the socket by the washer popped and its smoking`,
  ],
  [
    'fire',
    'general',
    `
    the toaster is throwing flames
    the extension cord is sparking on the carpet
    something smells like burning plastic and the wall is hot
    the pan caught and now the cabinets are burning
    theres smoke all through the upstairs
    i can see flames behind the furnace cover`,
  ],
  [
    'flooding',
    'plumber',
    `
    the basement is like a pond
    the tub overflowed and its coming through downstairs
    i cant get the water to shut off and the floor is covered
    the water is almost up to the outlets
    a pipe split in the attic and the bedroom ceiling is sagging
    black water is coming up through the downstairs shower
    the toilet supply line snapped and the valve just spins
    its raining in my dining room from the bathroom upstairs
    my basement has got like six inches in it
    the water heater let go and its all over the garage
    a pipe just let go in the basement theres like three inches down there
    theres water coming through the kitchen light
    the valve snapped off in my hand and i cant get it to stop
    im standing in water up to my ankles
    the ceiling is bulging and dripping under the upstairs bath
    brown stuff is coming up out of the shower drain and onto the floor
    the washing machine hose came off and its going everywhere
    the hot water tank split and the whole utility room is soaked
    i drilled into a pipe and i dont know where the shutoff is
    the sump quit and the boxes are floating
    the toilet keeps filling and its going over the rim into the hall
    uh so the ceiling in the living room just came down and its all wet
    theres a good four or five inches in the cellar and its still coming in
    water is running down the walls from the apartment upstairs
    the thing under the sink broke off and its spraying and i cant turn the knob
    every drain in the house is backing up with sewage
    i came home and the whole downstairs is under water
    its pouring out of the bottom of the water heater
    the pipe froze and cracked and now its like a river in the garage
    my upstairs toilet overflowed and its dripping out of the smoke detector
    theres water all across the kitchen floor and more keeps coming
    the main wont close and the basement is filling
    the ceiling is dripping in like five places and its getting worse
    ive got water up to the second stair
    the line to the fridge busted and i cant get it shut off
    theres poop water coming up in the bathtub
    the radiator came off the wall and water is just going everywhere
    a pipe let go behind the wall and its coming out under the baseboard
    theres about half a foot of water in my basement
    water is coming through the ceiling fan
    i was changing the faucet and now its shooting up and i cant stop it
    the floor drain is bubbling up sewage`,
  ],
])('%s is heard in lay words on a %s line', (kind, trade, sentences) => {
  expect(misread(list(sentences), (text) => readEmergency(text, { trade })?.kind, kind)).toEqual([]);
});
