#include "reading.h"

/* The paw has the edges 0-1, 0-2, 1-2 and 2-3, and so the bits 111001 in graph6. */
#define PAW "Cx"
#define SQUARE "Cl"
#define PATH "Bg"
#define STAR "Cs"
#define MIXED "&BPO" /* 0 -> 1 <-> 2 */
#define ARCS "&BP_"  /* 0 -> 1 -> 2 -> 0 */
#define BRACKET "[???????????????????????????????????????????????????????????????"

#define GRAPHML(body)                                                                              \
    "<?xml version='1.0' encoding='utf-8'?>\n"                                                     \
    "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n" body "</graphml>\n"
#define NODES "<node id='a'/>\n<node id='b'/>\n<node id='c'/>\n"
#define EDGES "<edge source='a' target='b'/>\n<edge source='b' target='c'/>\n"
#define YED(from, to, start, end)                                                                  \
    "<edge source='" from "' target='" to "'><data key='d'><y:PolyLineEdge>\n"                     \
    "<y:Arrows source='" start "' target='" end "'/></y:PolyLineEdge></data></edge>\n"

#define GML_NODES                                                                                  \
    "node [ id 7 label \"a\" ]\nnode [ id 8 label \"b\" ]\nnode [ id 3 label \"c\" ]\n"
#define GML_EDGES "edge [ source 7 target 8 ]\nedge [ source 8 target 3 weight 1.E-05 ]\n"
#define GML_BACK "edge [ source 3 target 7 ]\n"

const Sample samples[] = {
    /* nauty's codes */
    {"Cx\nCl\n", PAW " " SQUARE, ""},
    {">>graph6<<Cx\n>>graph6<<Cl\n", PAW " " SQUARE, ""},
    {">>graph6<<\nCx\n", PAW, ""},
    {"Cx the paw\nCl\tsquare\n", PAW " " SQUARE, ""},
    {"# two graphs\nCx\n\n\nCl\n", PAW " " SQUARE, ""},
    {"?\n@\n", "? @", ""},
    {">>sparse6<<:An\n", "A_", ""},
    {":EtN\n", "E??G", ""},
    {":Fa@x^\n", "Fw??G", ""},
    {":An\n;\n;n\n", "A_ A_ A?", ""},
    {">>digraph6<<&BP_\n", ARCS, ""},
    {"Cx\n:An\n&BP_\n", PAW " A_ " ARCS, ""},
    {BRACKET "\n", BRACKET, ""},
    {"graph6,name\nCx,paw\nCl,\"a square, or C4\"\n,\n", PAW " " SQUARE, ""},
    {"sep=;\n\"Cx\";\"paw\"\n;\n\"Cl\";\n", PAW " " SQUARE, ""},
    {"graph,order,cops,capture\nCx,4,1,1\nCl,4,2,1\n", PAW " " SQUARE, ""},
    {"```text\nCx\n```\n", PAW, ""},
    {"Bo Cy\n", "Bo", "graph6"},

    /* Edge lists */
    {"0 1\n0 2\n1 2\n2 3\n", PAW, ""},
    {"1\t2\n1\t3\n2\t3\n3\t4\n", PAW, "auto"},
    {"30,40\n10,20\n10,30\n20,30\n", PAW, ""},
    {"0;1;0,5\n0;2;1,5\n1;2;2\n2;3;7\n", PAW, ""},
    {"0 1 {}\n0 2 {'weight': 3, 'x': 1}\n1 2 {}\n2 3 {}\n", PAW, ""},
    {"# paw\n0 1 # first\n% more\n0 2\n\n1 2\n2 3\n3 2\n3 3\n", PAW, ""},
    {"u v\n0 1\n0 2\n1 2\n2 3\n", PAW, ""},
    {"Source,Target,Type,Weight\n0,1,U,1\n0,2,U,1\n1,2,U,1\n2,3,U,1\n", PAW, ""},
    {"id,target,source\n7,1,0\n8,2,0\n9,2,1\n10,3,2\n", PAW, ""},
    {",source,target\n0,0,1\n1,0,2\n2,1,2\n3,2,3\n", PAW, ""},
    {"\tsource\ttarget\n0\t0\t1\n1\t1\t2\n2\t2\t3\n3\t3\t0\n", SQUARE, ""},
    {"\t0\t1\n0\t0\t1\n1\t1\t2\n2\t2\t3\n3\t3\t0\n", SQUARE, "edges"},
    {"   source  target\n0       0       1\n1       1       2\n", PATH, ""},
    {"   0  1\n0  0  1\n1  1  2\n2  2  3\n3  3  0\n", SQUARE, ""},
    {"\"from\" \"to\"\n\"1\" 1 2\n\"2\" 2 3\n\"3\" 3 4\n\"4\" 4 1\n", SQUARE, ""},
    {"id,u,v\n0,0,1\n1,1,2\n2,2,3\n3,3,0\n", SQUARE, ""},
    {"city1,city2,km\n0,1,7\n1,2,9\n", PATH, ""},
    {"source target\n0 1 {}\n1 2 {}\n", PATH, ""},
    {"source\tlabel\ttarget\tweight\n1\t\t2\t1\n2\tx\t3\t1\n3\t\t4\t1\n4\t\t1\t\n", SQUARE, ""},
    {"label\tsource\ttarget\tweight\n\t1\t2\t9\nx\t2\t3\t9\n", PATH, ""},
    {"source\t\ttarget\noslo\t\tbergen\nbergen\tbodo\n", PATH, ""},
    {"node1 node2\nnode3 node4\n", "C`", ""},
    {"\tu\tv\n0\tnode1\tnode2\n1\tnode2\tnode3\n", PATH, ""},
    {"node1 node2\n1 2\n2 3\n", PATH, ""},
    {"0 <- 2\n1 <- 0\n1 --> 2\n", ARCS, "directed"},
    {"Roads from A to B\nsource,target\n1,2\n2,3\n", PATH, ""},
    {"Roads from A to B\nsource target weight kind\n1 2 5 x\n2 3 7 y\n", PATH, ""},
    {"source,target,label\na,head,x\nhead,tail\n", PATH, ""},
    {"from,to,weight\n1,2,#DIV/0!\n2,3,5\n", PATH, ""},
    {"1 2 #N/A\n2 3 5\n", PATH, ""},
    {"My graph,,\n,,\nfrom,to,\n0,1,\n0,2,\n1,2,\n2,3,\n,,\n", PAW, ""},
    {"\"from\";\"to\"\n\"0\";\"1\"\n\"0\";\"2\"\n\"1\";\"2\"\n\"2\";\"3\"\n", PAW, ""},
    {"0.0 1.0\n0.0 2.0\n1.0 2.0\n2.0 3.0\n", PAW, ""},
    {"(0, 1),\n(0, 2),\n(1, 2),\n(2, 3)\n", PAW, ""},
    {"0 -- 1\n0 -- 2\n1 -- 2\n2 -- 3\n", PAW, ""},
    {"oslo bergen\nbergen troms\xc3\xb8\n", PATH, ""},
    {"new_york boston\nboston los_angeles\n", PATH, ""},
    {"from,to\nNew York,\"Boston, MA\"\n\"Boston, MA\",Los\tAngeles\n", PATH, ""},
    {"(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n", PATH, ""},
    {"0 1\n1 2\n5 5\n", "Cg", ""},
    {"0 1\n1 2\n2 0\n", ARCS, "directed"},
    {"0 -> 1\n1 -> 2\n2 -> 0\n", ARCS, ""},
    {"0 -> 1\n1 -> 2\n", PATH, "undirected"},
    {"0 -> 1\n1 -- 2\n", MIXED, ""},
    {"Source,Target,Type,Id,Label,Weight\n1,2,Directed,0,,1\n2,3,Directed,1,,1\n3,1,Directed,2,,"
     "1\n",
     ARCS, ""},
    {"Source,Target,Type\n1,2,Directed\n2,3,Undirected\n", MIXED, ""},
    {"Source,Target,Type\n1,2,Directed\n2,3,Directed\n", PATH, "undirected"},
    {"Source,Target,Type\n1,2,Undirected\n2,3,Undirected\n3,1,\n", ARCS, "directed"},
    {"from,to,directed\n1,2,TRUE\n2,3,FALSE\n", MIXED, ""},
    {"1,2,Directed\n2,3,Directed\n3,1,Directed\n", ARCS, ""},
    {"% bip unweighted\n% 4 2 2\n1 1\n1 2\n2 2\n2 1\n", SQUARE, ""},
    {"% asym posweighted\n1 2 1 99\n2 3 1 98\n3 1 2 97\n", ARCS, ""},
    {",1,2\n,2,3\n", PATH, ""},
    {"0,1\nrome,oslo\noslo,bern\n", PATH, ""},
    {"1 2 1\n2 3 1\n3 4 1\n4 1 1\n", SQUARE, ""},
    {"1 2 1\n2 3 1\n", PATH, ""},
    {"0 2 1\n1 2 3\n", "BW", "weights.edgelist"},
    {"a b\nc d\n", "C`", ""},
    {"from,to,direction\n1,2,->\n2,3,<->\n", MIXED, ""},
    {"0 1 2.0\n1 2 3.0\n", PATH, ""},
    {"\"New York\" Reno 3\nReno \"San Jose\" 4\n", PATH, ""},
    {"4 4\n1 2 5\n1 3 1\n2 3 2\n3 4 9\n", PAW, ""},
    {"Bo Cy\n", "A_", "edges"},
    {"3 2\n1 2\n2 3\n", PATH, "edges"},
    {"4 2\n1 2\n2 3\n", "Cg", "counted"},
    {"\nGraph 1, order 4.\n4 4\n0 1  0 2  1 2  2 3\n\nGraph 2, order 1.\n1 0\n", PAW " @", ""},

    /* DIMACS */
    {"c paw\nc\np edge 4 4\ne 1 2\ne 1 3\ne 2 3\ne 3 4\n", PAW, ""},
    {"p col 3 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n", PATH, ""},
    {"p edge 4 77\ne 1 2\ne 2 3\n", "Cg", ""},
    {"c no p line\ne 1 2\ne 2 9\n", PATH, ""},
    {"p,edge,3,2\ne,1,2,\ne,2,3,\n", PATH, ""},
    {"p edge 3 2\ne 1 2\ne 2 3\np edge 1 0\n", PATH " @", ""},
    {"p sp 3 3\na 1 2 5\na 2 3 5\na 3 1 5\n", ARCS, ""},

    {"c by PACE\np tw 4 4\n1 2\n1 3\nc more\n2 3\n3 4\n", PAW, ""},
    {"p td 4 2\n1 2\n2 3\n", "Cg", "pace"},

    /* METIS */
    {"4 4\n2 3\n1 3\n1 2 4\n3\n", PAW, ""},
    {"% a star\n4 3 0\n2 3 4\n1\n1\n1\n", STAR, ""},
    {"4 4\n2 4\n1 3\n2 4\n1 3\n", SQUARE, "ring.graph"},
    {"4 2\n2\n1 3\n2\n", "Cg", "metis"},
    {"4 1\n\n3\n2\n", "CG", "metis"},
    {"3 2 011 2\n5 5 2 9\n1 1 1 9 3 4\n7 7 2 4\n", PATH, "metis"},

    /* Matrix Market */
    {"%%MatrixMarket matrix coordinate pattern symmetric\n%\n4 4 4\n2 1\n3 1\n3 2\n4 3\n", PAW, ""},
    {"%MatrixMarket matrix coordinate real symmetric\n4 4 2\n2 1 -1.5\n3 2 1e3\n", "Cg", ""},
    {"%%MatrixMarket matrix coordinate integer general\n3 3 3\n1 2 1\n2 3 1\n3 1 1\n", ARCS, ""},
    {"%%MatrixMarket matrix array real symmetric\n3 3\n0\n1\n0\n0\n2\n0\n", PATH, ""},
    {"%%MatrixMarket matrix array real general\n3 3\n0\n0\n1\n1\n0\n0\n0\n1\n0\n", ARCS, ""},

    /* Python and Sage */
    {"[(1, 2), (2, 3), (3, 4), (4, 1)]\n", SQUARE, ""},
    {"[(0, 1, None), (1, 2, None)]\n[(0, 1, {'w': 1}), (1, 2, {})]\n", PATH " " PATH, ""},
    {"edges = [\n  ('New York', \"O'Hare\"), # by air\n  (\"O'Hare\", (0, 1)),\n]\n", PATH, ""},
    {"OutEdgeView([(0, 1), (1, 2), (2, 0)])\n", ARCS, ""},
    {"{0: [1, 2], 1: [0, 2], 2: [0, 1, 3], 3: [2]}\n", PAW, ""},
    {"{\"a\":{\"b\":1},\"b\":{\"a\":1,\"c\":{}},\"c\":{\"b\":{}}}\n", PATH, ""},
    {"{0: {1}, 1: {0, 2}, 2: {1}, 3: set()}\n", "Cg", ""},
    {"Graph({0: [1, 2], 2: [1, 3]})\n", PAW, ""},
    {"defaultdict(<class 'list'>, {0: [1], 1: [0, 2], 2: [1]})\n", PATH, ""},
    {"Graph({0: [1, 2, 3]}, multiedges=False)\n", STAR, ""},
    {"[[0, 1, 0], [1, 0, 1], [0, 1, 0]]\n", PATH, ""},
    {"G = DiGraph({0: [1], 1: [2], 2: [0]})\n", ARCS, ""},
    {"[[1, 2, 3], [0], [0], [0]]\n[[2, 3, 4], [1], [1], [1]]\n", STAR " " STAR, ""},
    {"[0 1 1 0]\n[1 0 1 0]\n[1 1 0 1]\n[0 0 1 0]\n", PAW, ""},

    /* Adjacency lists */
    {"1: 2 3\n2: 1 3\n3: 1 2 4\n4: 3\n\n1: 2\n2: 1 3\n3: 2\n\n1:\n", PAW " " PATH " @", ""},
    {"1:,2,\n2:,1,3\n3:,2,\n,,\n1:,,\n", PATH " @", ""},
    {"\nGraph 1, order 3.\n  0 : 1;\n  1 : 0 2;\n  2 : 1;\n", PATH, ""},
    {"#-\n# GMT\n# \n0 1 2\n1 2\n2 3\n3\n", PAW, ""},
    {"0: 1\n1: 2\n2: 0\n", ARCS, "directed"},
    {"a: ['b']\nb: ['c']\nc: ['a']\n", ARCS, "directed"},
    {"0: 1\n1: 2\n2:\n", PATH, "lists"},
    {"0: 1\n1: 2\n2:\n", PATH, "undirected"},
    {"1 2 3\n2 1 3\n3 1 2 4\n4 3\n", PAW, ""},
    {"(0, 0) (0, 1) (1, 0)\n(0, 1) (1, 1)\n(1, 0) (1, 1)\n(1, 1)\n", "Cr", ""},
    {"(0, 0) (0, 1) (0, 2)\n(0, 1) (0, 2) (0, 0)\n(0, 2) (0, 0) (0, 1)\n", "&B\\o",
     "directed torus.adj"},
    {"#-\n# GMT\n# \nNew York 1\nReno {}\nReno 1\nb {'w': 2}\nb 0\n", PATH, ""},

    /* Adjacency matrices */
    {"0 1 1 0\n1 0 1 0\n1 1 0 1\n0 0 1 0\n\n0 1 0\n1 0 1\n0 1 0\n", PAW " " PATH, ""},
    {"0110\n1010\n1101\n0010\n", PAW, ""},
    {"4\n0110\n1010\n1101\n0010\n", PAW, ""},
    {"0;1;1;0\n1;0;1;0\n1;1;0;1\n0;0;1;0\n", PAW, ""},
    {"[[0. 1. 1. 0.]\n [1. 0. 1. 0.]\n [1. 1. 0. 1.]\n [0. 0. 1. 0.]]\n", PAW, ""},
    {"0E+00,1.0e+00,1,0\n1,0,1,0\n1,1,0,1\n0,0,1,0\n", PAW, ""},
    {",a,b,c,d\na,0,1,1,0\nb,1,0,1,0\nc,1,1,0,1\nd,0,0,1,0\n", PAW, ""},
    {"\t0\t1\t2\t3\n0\t0\t1\t1\t0\n1\t1\t0\t1\t0\n2\t1\t1\t0\t1\n3\t0\t0\t1\t0\n", PAW, ""},
    {"node0,node1,node2\n0,1,0\n1,0,1\n0,1,0\n", PATH, ""},
    {",node1,node2,node3\nnode1,0,1,0\nnode2,1,0,1\nnode3,0,1,0\n", PATH, ""},
    {"0 1 0\n0 0 1\n1 0 0\n", ARCS, "matrix directed"},
    {"0101\n1010\n0101\n1010\n-\n", SQUARE, ""},
    {"0,2,0,3\n2,0,1.5,0\n0,1.5,0,2\n3,0,2,0\n", SQUARE, ""},
    {"0;0,5;0;3\n0,5;0;1,5;0\n0;1,5;0;2\n3;0;2;0\n", SQUARE, ""},
    {"node,a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\n", PATH, ""},
    {",New York,Reno,San Jose\nNew York,0.0,1.0,0.0\nReno,1.0,0.0,1.0\nSan Jose,0.0,1.0,0.0\n",
     PATH, ""},
    {"\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",1,0,1\n\"3\",0,1,0\n", PATH, ""},
    {"     [,1] [,2] [,3] [,4]\n[1,] 0 1 0 1\n[2,] 1 0 1 0\n[3,] 0 1 0 1\n[4,] 1 0 1 0\n", SQUARE,
     ""},
    {"a 0 1 0\nb 1 0 1\nc 0 1 0\n", PATH, ""},
    {"0,1,2,3\n0,1,0,1\n1,0,1,0\n0,1,0,1\n1,0,1,0\n", SQUARE, ""},
    {"0,1,2,3\n1,0,0,0\n2,0,0,0\n3,0,0,0\n", STAR, ""},
    {"False True False\nTrue False True\nFalse True False\n", PATH, ""},

    /* GraphML */
    {GRAPHML("<graph edgedefault='undirected'>\n" NODES EDGES "</graph>\n"), PATH, ""},
    {GRAPHML("<!-- a comment -->\n<key id='v_name' for='node' attr.name='name'/>\n"
             "<graph id='G' edgedefault='undirected'>\n"
             "<node id='n0'><data key='v_name'>x &amp; y</data></node>\n<node id='n1'/>\n"
             "<edge source='n0' target='n1'/>\n<edge source='n1' target='n0'/>\n</graph>\n"),
     "A_", ""},
    {GRAPHML("<graph edgedefault='directed'>\n" NODES EDGES "<edge source='c' target='a'/>\n"
             "</graph>\n<graph>\n" NODES "</graph>\n"),
     ARCS " B?", ""},
    {GRAPHML("<graph edgedefault='directed'>\n" NODES EDGES "</graph>\n"), PATH, "undirected"},
    {GRAPHML("<graph edgedefault='undirected'>\n" NODES EDGES
             "<edge source='c' target='a'/>\n</graph>\n"),
     ARCS, "directed"},
    {GRAPHML("<graph edgedefault='directed'>\n" NODES YED("a", "b", "none", "none")
                 YED("b", "c", "none", "none") "</graph>\n"),
     PATH, ""},
    {GRAPHML("<graph edgedefault='directed'>\n" NODES YED("b", "a", "standard", "none")
                 YED("b", "c", "delta", "delta") "</graph>\n"),
     MIXED, ""},
    {"<?xml version='1.0' encoding='utf8'?>\n<graphml><graph><node "
     "id='\xc3\xb8'/></graph></graphml>\n",
     "@", ""},
    {"<g:graphml xmlns:g='urn:g'>\n<g:graph><g:node id='a'/></g:graph></g:graphml>\n", "@", ""},
    {"<gexf><graph defaultedgetype='directed'><nodes>" NODES
     "</nodes><edges>\n<edge source='a' target='b'/><edge source='b' target='c' "
     "type='undirected'/>\n</edges></graph></gexf>\n",
     MIXED, ""},

    /* GML */
    {"graph [\n" GML_NODES "  # a comment\n" GML_EDGES "]\n", PATH, ""},
    {"Creator \"x\"\ngraph\n[\ndirected 1\n" GML_NODES GML_EDGES GML_BACK
     "]\ngraph [ node [ id 1 ] ]\n",
     ARCS " @", ""},
    {"graph [\n" GML_NODES GML_EDGES GML_BACK "]\n", ARCS, "directed"},
    {"Creator \"yFiles\"\ngraph [\ndirected 1\n" GML_NODES GML_EDGES "]\n", PATH, ""},
    {"Creator \"yFiles\"\ngraph [\n" GML_NODES "edge [ source 8 target 7 graphics [ sourceArrow "
     "\"standard\" ] ]\nedge [ source 8 target 3 ]\n]\n",
     MIXED, ""},

    /* Pajek */
    {"*Vertices 4\n*Edges\n1 2\n2 3\n", "Cg", ""},
    {"*Network n\n*vertices 3\n1 \"New York\" 0.1 0.2 box\n2 b\n3 c\n*Arcs\n1 2 1 c Red\n*Edges :2 "
     "\"x\"\n2 3\n",
     MIXED, ""},
    {"*Vertices 4\n*Arcs\n*Edgeslist\n1 2 3 4\n*Partition p\n*Vertices 4\n1\n1\n2\n2\n", STAR, ""},
    {"*Vertices 3\n*Matrix\n0 1 0\n1 0 2\n0 2 0\n", PATH, ""},
    {"*Vertices 4 1\n*Matrix\n1 1 1\n", STAR, ""},

    /* DOT */
    {"graph G {\n  1 -- 2 -- 3;\n  4\n}\n", "Cg", ""},
    {"/* two */\nstrict digraph \"a {b}\"\n{ a -> b -> \"c d\":n -> a }\ngraph { a -- {b c d} }\n",
     ARCS " " STAR, ""},
    {"digraph { a -> b; b -> c [dir=none] }\n", MIXED, ""},
    {"digraph { edge [arrowhead=none]; a -> b -> c }\n", PATH, ""},
    {"graph { a -- b -- c -- a }\n", ARCS, "directed"},
    {0},
};
