# For telling which option of a list is meant. Words on one line count as the same word.
small: >-
  a an the and or of to in on at for it its is are be am was do does did i me my you your she he her his him they them
  their s one pick choose option mc ask what who how about with that we us our if so as by this here now right can get
  go come out over yes ok okay oh well thanks please will would have has had let just then also too very really bit
  little some take want like give make thing there from up into obviously definitely think guess yeah sure course
  something someone somebody plus minus even say going goes doing taking getting still somewhere around herself himself themselves yourself way than been being which where when these those guy kind sort all both nice good time
alike:
  - hide hiding hidden conceal concealed
  - overhear eavesdrop listen earshot spy
  - trace trail track footprint
  - evidence clue proof fingerprint mess sign mark bloodstain
  - witness see seen saw onlooker bystander spotted spot passerby caught
  - alarm scream ruckus shout yell commotion
  - noise noisy loud racket clatter crash bang
  - stumble trip clumsy fall uncool awkward undignified
  - suspicious suspicion suspect wary distrust
  - reinforcement backup security
  - angry irate furious mad upset
  - interest bored bore
  - impress unimpressed resilient stubborn
  - tough tougher hardier hardy stronger sturdier
  - fight struggle resist thrash
  - heal mend patch recover
  - learn discover find
  - secret intimate personal
  - enjoy love pleasure fun
  - haze hazy daze dazed foggy fuzzy blur blurry bliss happy
  - memory remember forget recall
  - willing consent eager
  - surprise unaware unawares ambush
  - privacy private alone undisturbed secluded
  - grab snatch steal swipe nick pocket pinch lift portable
  - item object weapon gun knife
  - disarm wrest
  - force push shove drive throw slam
  - extra additional more further farther
  - harm damage hurt
  - danger threat pursuit pursuer chase chaser tail
  - attention notice unnoticed unseen
  - acrobatics acrobatic parkour climb leap flip vault
  - position vantage advantageous
  - unsafe unstable rickety miscalculate
  - balance footing
  - compromised blown blocked
  - route exit
  - chill cold
  - doubt imagine
  - possession valuable belonging
  - lead connection
  - taint poison drugged spiked diseased
  - unsated hungry unsatisfied satisfied sated
  - much deep greedy drain
  - conscience wise
  - worry worried nervous afraid scared anxious fear
  - wish desire
  - unsaid omit hiding
  - shield protect cover
  - ally friend teammate
  - shaken rattled
