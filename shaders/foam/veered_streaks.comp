#define HEADING foam.headings.zw
#include "foam/streaks.comp"
