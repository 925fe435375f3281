export const EXAMPLES = {
  Business:
    "Critics attacked the plan, so the board pulled the plug. Shares plunged, profits evaporated, and a firm that " +
    "was once a pillar of the town is now drowning in debt. The new chief hopes to weather the storm and steer it " +
    "back to health.",
  Politics:
    "We stand at a crossroads. Inflation is eating our savings, and a wave of anger is sweeping the country. We " +
    "will fight poverty, heal our divisions and build a brighter future, but we cannot kick the can down the road.",
  Everyday:
    "I was boiling with rage when Sam spilled the beans, but her warm words melted my anger. We called the " +
    "meeting off and spent the afternoon digesting the news.",
  Shakespeare:
    "Life's but a walking shadow, a poor player\nThat struts and frets his hour upon the stage\n" +
    "And then is heard no more.",
  "Literal or not?":
    "The ship broke the ice near the pole. Her joke broke the ice.\n" +
    "He attacked the gate with an axe, then attacked my logic.",
};
