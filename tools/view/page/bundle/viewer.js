"use strict";(()=>{var p=JSON.parse(document.getElementById("recording").textContent),A=p.times.length-1,ot=["choice","event","interrupt","transition","plan","held","step","ending",
"print","fault","news"],k=t=>p.strings[t]??"",H=t=>ot[p.decisions[t][0]],z=t=>k(p.decisions[t][1]),ae=t=>Math.floor(t/2**24),N=t=>t%2**24,ce=t=>p.files[ae(t)]?.
path.startsWith("std/")??!1,Y=(t,e,r)=>Math.min(Math.max(t,e),r);function Re(t){return`${p.files[ae(t)]?.path.split(/[/\\]/).pop()}:${N(t)}`}function x(t){return p.
times[Y(Math.floor(t),0,A)]}function O(t,e=3){let r=10**(3-e),n=Math.round(t/r)*r,s=(n%6e4/1e3).toFixed(e),o=Math.floor(n/6e4);return o===0?`${s}s`:`${o}:${s.padStart(
e?e+3:2,"0")}`}function K(t,e){let r=0;for(let n=t;r<n;){let s=r+n>>1;e(s)?r=s+1:n=s}return r}function P(t,e,r){return K(t.length/e,n=>t[n*e]<=r)-1}var it=["action","extern action","goal","machine","controller","block","activation","interrupt"],at=11,G=["succeeded","failed","timed out","was aborted","still \
running"],we=4,ye=class{constructor(e,r){this.numbers=e;this.at=r}numbers;at;parent;children=[];row=0;height=1;field(e){return this.numbers[this.at+e]}get about(){
return p.shapes[this.shape]}get start(){return this.field(0)}get end(){return this.field(1)<0?A+1:this.field(1)}get parentNumber(){return this.field(2)}get shape(){
return this.field(3)}get outcome(){return this.field(4)<0?we:this.field(4)}get ending(){return k(this.field(5))}get cause(){return this.field(6)}get endCause(){
return this.field(7)}get kind(){return this.about[0]===at?"state":it[this.about[0]]??""}get label(){return k(this.about[1])}get call(){return k(this.about[2])}get declared(){
return this.about[3]}get step(){return this.about[4]}get isLibraryDetail(){return this.about[5]===1&&ce(this.declared)}};function Ne(t){let e=[];for(let r of t){
let n=0;for(let s=0;s<n+r.height;s++)(e[s]??0)>r.start&&(n=s+1);r.row=n;for(let s=n;s<n+r.height;s++)e[s]=r.end}return e.length}var xe=class{constructor(e){this.
data=e;this.name=e.name;let r=[],n=[];for(let s=0;s<e.frames.length;s+=8){let o=new ye(e.frames,s);o.parent=n[o.parentNumber],n.push(o.kind==="activation"?o.parent:
o),o.kind!=="activation"&&(this.frames.push(o),(o.parent?.children??r).push(o))}for(let s of this.frames.toReversed())s.height=1+Ne(s.children);for(let s=Ne(r);s>
0;s--)this.rows.push([]);for(let s of this.frames)s.parent&&(s.row+=s.parent.row+1),this.rows[s.row].push(s)}data;frames=[];rows=[];name;stackAt(e){return this.
rows.flatMap(r=>{let n=r[K(r.length,s=>r[s].start<=e)-1];return n&&n.end>e?[n]:[]})}get decisionCount(){return this.data.decisions.length/2}stepOfDecision(e){return this.
data.decisions[2*e]}decision(e){return this.data.decisions[2*e+1]}},T=p.agents.map(t=>new xe(t));var le="#e6e9f0",W="#8b94a8",ke="#2a3040",Me="#161a23",de="#ffc857",ue="12px system-ui, sans-serif",J=["#2f8061","#c2454d","#b9772a","#6a5f9e","#3a6ea8"],ve=["#\
ff8a65","#5fb3ff","#7ddc9a","#d79bff","#ffd866","#6fe0dc"],Q={choice:de,event:"#5fb3ff",interrupt:"#ff7ab6",transition:"#6fe0dc",plan:"#b49bff",held:"#ff9d5c",step:W,
ending:W,print:"#7ddc9a",fault:"#ff5c5c",news:"#6b748a"};var Z=A+1,ct=1800,a={step:0,agent:T[0],frame:void 0,decision:void 0,place:void 0,from:0,span:Math.min(Z,ct),playing:!1,speed:1,query:""},We=[],Le=!1;function M(t){
We.push(t)}function y(t={}){Object.assign(a,t),a.step=Y(Math.floor(a.step),0,A),a.span=Y(a.span,Math.min(12,Z),Z);let e=a.step<a.from||a.step>a.from+a.span;t.step!==
void 0&&e&&(a.from=a.step-a.span*(a.playing?.1:.5)),a.from=Y(a.from,0,Z-a.span),!Le&&(Le=!0,requestAnimationFrame(()=>{Le=!1;for(let r of We)r()}))}var Ae={frame:void 0,
decision:void 0,place:void 0};function w(t,e=a.agent){y({...Ae,step:t,agent:e})}function X(t,e,r=e.start){y({...Ae,agent:t,frame:e,step:Y(r,e.start,Math.max(e.end-
1,e.start)),playing:!1})}function q(t,e){y({...Ae,agent:t,decision:e,step:t.stepOfDecision(e),playing:!1})}function ee(t,e=a.step){let r=Y(a.span*t,Math.min(12,
Z),Z);y({span:r,from:e-(e-a.from)*r/a.span})}var Ie=t=>t.filter(e=>e!==!1&&e!==void 0);function d(t,e,...r){let n=document.createElement(t);return e&&(n.className=e),n.append(...Ie(r)),n}function v(t,...e){
t.replaceChildren(...Ie(e))}function U(t,e,...r){let n=d("button",t,...r);return n.addEventListener("click",e),n}function te(t){return N(t)>0&&U("place",()=>y({
place:t}),Re(t))}function $(t,e,r){let n=d("section","panel",d("h2","",...e),r);return n.id=t,n}function S(){let t;return(...e)=>{let r=!t||e.length!==t.length||
e.some((n,s)=>n!==t[s]);return t=e,r}}function me(t){let e=window.devicePixelRatio,[r,n]=[Math.round(t.clientWidth*e),Math.round(t.clientHeight*e)];(t.width!==r||
t.height!==n)&&Object.assign(t,{width:r,height:n});let s=t.getContext("2d");return s.setTransform(e,0,0,e,0,0),s.clearRect(0,0,t.clientWidth,t.clientHeight),s.textBaseline=
"middle",s}var[qe,lt]=[0,1],dt=90,ut=8;function Ue({poses:t,stride:e},r){let n=P(t,6,r)*6;if(n<0)return;let s=(t[n+6]??1/0)-t[n],o=e>1&&s<=2*e?(r-t[n])/s:0,c=i=>(t[n+i]+(o&&
o*(t[n+6+i]-t[n+i])))/100;return{x:c(1),y:c(2),facing:t[n+3]*Math.PI/180,health:t[n+4]/1e3,presence:t[n+5]}}function Xe(t,e,r,n){t.beginPath(),t.arc(e,r,n,0,2*Math.
PI)}function mt(t,e,r){t.fillStyle="#1f2533",t.fillRect(0,0,e.width*r,e.height*r),t.fillStyle="#262d3d";for(let n=1;r>6&&n<e.width;n++)t.fillRect(n*r,0,1,e.height*
r);for(let n=1;r>6&&n<e.height;n++)t.fillRect(0,n*r,e.width*r,1);t.fillStyle="#4a546b";for(let[n,s,o,c]of e.walls)t.fillRect(n*r,s*r,o*r,c*r)}function ft(t,e,r,n,s){
let[o,c,i]=[r.x*n,r.y*n,Math.max(e.radius/100*n,3)],l=e.kind?"#c9b98a":ve[e.team%ve.length]??W,m=e.name===a.agent?.name;if(t.fillStyle=t.strokeStyle=l,t.lineWidth=
2,m){t.globalAlpha=.35,t.beginPath();for(let u=0;u<=dt;u+=3){let f=Ue(e,a.step-u);f&&t.lineTo(f.x*n,f.y*n)}t.stroke()}t.globalAlpha=r.presence===qe?.2:r.presence===
lt?.45:1,e.kind?t.fillRect(o-i,c-i,2*i,2*i):(Xe(t,o,c,i),t.fill(),t.beginPath(),t.moveTo(o+Math.cos(r.facing)*(i+6),c+Math.sin(r.facing)*(i+6)),t.arc(o,c,i,r.facing-
.7,r.facing+.7),t.fill(),t.fillStyle="#0009",t.fillRect(o-11,c-i-8,22,3),t.fillStyle=r.health>.3?"#7ddc9a":"#ff5c5c",t.fillRect(o-11,c-i-8,22*r.health,3)),m&&(t.
strokeStyle="#fff",Xe(t,o,c,i),t.stroke()),t.fillStyle=m?le:W,(s||m)&&t.fillText(e.name,o,c+i+10),t.globalAlpha=1}function Be(t){let e=d("canvas",""),r=[];return M(
()=>{let n=me(e),s=Math.max(Math.min((e.clientWidth-16)/t.width,(e.clientHeight-16)/t.height),0),[o,c]=[(e.clientWidth-t.width*s)/2,(e.clientHeight-t.height*s)/
2];n.translate(o,c),n.font=ue,n.textAlign="center",mt(n,t,s),r=[];for(let i of t.figures){let l=Ue(i,a.step);!l||i.kind&&l.presence===qe||(ft(n,i,l,s,t.figures.
length<=ut),r.push({name:i.name,x:o+l.x*s,y:c+l.y*s}))}}),e.addEventListener("click",n=>{let s=i=>Math.hypot(i.x-n.offsetX,i.y-n.offsetY),o=r.toSorted((i,l)=>s(
i)-s(l))[0],c=o&&s(o)<24&&T.find(i=>i.name===o.name);c&&w(a.step,c)}),$("arena",["Arena"],d("div","body",e))}var pt=["Blackboard","Shared","Senses","Last started","World senses","Never changed"],[Te,ht]=[3,5],gt=600;function bt(t){let e=d("td","value"),r=d("tr","",d("t\
h","",t.name),e),n=S(),s=l=>t.changes[2*l],o=l=>k(t.changes[2*l+1]??0),c=t.stride>1?` It changes so often that the page keeps one value in ${t.stride} ticks.`:"";
return r.addEventListener("click",l=>{let m=l.shiftKey?P(t.changes,2,a.step-1):P(t.changes,2,a.step)+1;m>=0&&2*m<t.changes.length&&w(s(m))}),{row:r,draw:()=>{let l=P(
t.changes,2,a.step),m=l>0&&x(a.step)-x(s(l))<gt,u=o(l);t.kind===Te&&(u=u?`${O(Math.max(x(a.step)-Number(u),0),1)} ago`:"never"),n(u,m)&&(r.title=`${t.name} = ${u}\

Click for its next change, or with Shift for the one before.${c}`,r.className=m?"changed":"",v(e,u,m&&t.kind!==Te&&d("del","",o(l-1))))}}}function je(){let t=d(
"table",""),e=S(),r=[];return M(()=>{if(e(a.agent)){r=[];let n=a.agent?.data.keys??[],s=pt.flatMap((o,c)=>{let i=n.filter(l=>(l.changes.length>2||l.kind===Te?l.
kind:ht)===c).map(bt);return r.push(...i),i.length===0?[]:[d("tbody","",d("tr","group",d("th","",o)),...i.map(({row:l})=>l))]});v(t,...s)}for(let{draw:n}of r)n()}),
$("keys",["Keys"],d("div","body",t))}var Se;function yt(t){let e=t.toLowerCase().split(/\s+/).filter(Boolean).slice(0,30),r=2**e.length-1,n=l=>{let m=l.toLowerCase();return e.reduce((u,f,h)=>m.includes(
f)?u|1<<h:u,0)},s=p.shapes.map(l=>n(k(l[1]))),o=G.map(n),c=new Map,i={hits:[],frames:new Set,decisions:new Set};for(let l of T){let m=n(l.name);for(let u of l.frames)
(m|s[u.shape]|o[u.outcome])===r&&(i.frames.add(u),i.hits.push({agent:l,step:u.start,label:u.label,frame:u}));for(let u=0;u<l.decisionCount;u++){let f=l.decision(
u),h=p.decisions[f][1];c.has(h)||c.set(h,n(k(h))),(m|c.get(h))===r&&(i.decisions.add(f),i.hits.push({agent:l,step:l.stepOfDecision(u),label:z(f),decision:u}))}}
return i.hits.sort((l,m)=>l.step-m.step),i}function se(){let t=a.query.trim();if(t)return Se?.query!==t&&(Se={query:t,found:yt(t)}),Se.found}function fe(t){return t.
agent===a.agent&&t.frame===a.frame&&t.decision===a.decision}function Ce(t){t.frame?X(t.agent,t.frame):q(t.agent,t.decision)}function pe(t){let e=se()?.hits??[],
r=e.findIndex(fe),n=e.findIndex(c=>c.step>=a.step),s=r>=0?r+t:Math.max(n,0)+Math.min(t,0),o=e.at(s%e.length);o&&Ce(o)}var L=116,C=24,I=18,xt=8,V=[];for(let t of T){let e=V.at(-1);V.push({agent:t,top:e?e.top+e.height:0,height:(t.rows.length+1)*I+xt})}var he=class{constructor(e,r,n){
this.context=e;this.width=r;this.height=n;this.scale=(r-L)/a.span}context;width;height;scale;found=se();bars=[];marks=[];xOf(e){return L+(e-a.from)*this.scale}stepAt(e){
return a.from+(e-L)/this.scale}paint(e){this.context.font=ue;for(let n of V){let s=C+n.top-e;s<this.height&&s+n.height>C&&this.lane(n,s)}this.ruler();let r=this.
xOf(a.step+.5);r>=L&&this.box(de,r-.75,0,1.5,this.height)}box(e,r,n,s,o){this.context.fillStyle=e,this.context.fillRect(r,n,s,o)}write(e,r,n,s,o){let c=Math.floor(
o/6.4);c<3||(this.context.fillStyle=r,this.context.fillText(e.length>c?`${e.slice(0,c-1)}\u2026`:e,n,s,o))}lane({agent:e,height:r},n){let s=e===a.agent;s&&this.
box("#1d2330",0,n,this.width,r),e.rows.forEach((c,i)=>this.row(e,c,n+(i+1)*I+2)),this.decisions(e,n+2),this.box(s?"#232a3a":Me,0,n,L-6,r),s&&this.box(de,0,n,3,r),
this.box(ke,0,n+r-1,this.width,1);let o=Math.min(Math.max(n,C)+14,n+r-28);this.write(e.name,le,12,o,L-20),e.data.type!==e.name&&this.write(e.data.type,W,12,o+16,
L-20)}row(e,r,n){if(n>this.height||n+I<C)return;let s=K(r.length,o=>r[o].end<a.from);for(let o=r[s];o&&o.start<=a.from+a.span;o=r[s]){let c=Math.max(this.xOf(o.
start),L),i=Math.max(Math.min(this.xOf(o.end),this.width),c+2),l=Math.max(Math.min((this.bars.at(-1)?.top===n?this.bars.at(-1).right:0)-c,i-c-2),0);this.bar(e,o,
c+l,i,n);let m=this.stepAt(i);s=Math.max(s+1,K(r.length,u=>r[u].end<m))}}bar(e,r,n,s,o){let c=this.context,i=this.found!==void 0&&!this.found.frames.has(r);c.globalAlpha=
i?.22:r.isLibraryDetail?.55:1,this.box(J[r.outcome],n,o,s-n-(s-n>3?1:0),I-1),c.globalAlpha=i?.4:r.isLibraryDetail?.75:1,s-n>28&&this.write(r.label,"#fff",n+5,o+
I/2,s-n-8),c.globalAlpha=1,r===a.frame&&(c.strokeStyle="#fff",c.lineWidth=1.5,c.strokeRect(n,o,s-n-1,I-1)),this.bars.push({agent:e,frame:r,left:n,right:s,top:o})}decisions(e,r){
let n=s=>K(e.decisionCount,o=>e.stepOfDecision(o)<s);for(let s=n(a.from);s<e.decisionCount;){let o=this.xOf(e.stepOfDecision(s));if(o>this.width)break;let c=Math.
max(s+1,n(this.stepAt(o+5))),i=s;for(let l=s+1;l<Math.min(c,s+16);l++)this.importance(e,l)>this.importance(e,i)&&(i=l);this.mark(e,i,this.xOf(e.stepOfDecision(i)),
r),s=c}}importance(e,r){if(e===a.agent&&r===a.decision)return 9;if(this.found?.decisions.has(e.decision(r)))return 8;let n=H(e.decision(r));return n==="fault"?4:
["choice","transition","interrupt"].includes(n)?3:n==="news"?1:2}mark(e,r,n,s){let o=this.context,c=this.importance(e,r),i=c===9?7:c>=3?5:3,l=s+I/2;o.globalAlpha=
this.found&&c<8?.25:1,o.fillStyle=c===9?"#fff":Q[H(e.decision(r))],o.beginPath(),o.moveTo(n,l-i),o.lineTo(n+i,l),o.lineTo(n,l+i),o.lineTo(n-i,l),o.fill(),o.globalAlpha=
1,this.marks.push({agent:e,index:r,x:n,top:s})}ruler(){this.box(Me,0,0,this.width,C),this.box(ke,0,C-1,this.width,1);let e=Math.floor(a.from),r=Math.min(Math.ceil(
a.from+a.span),A),n=Math.abs(x(r)-x(e))*70/(this.width-L),s=[20,50,100,200,500,1e3,2e3,5e3,1e4,3e4,6e4,12e4,3e5,6e5].find(i=>i>=n)??36e5,o=Math.max(1,Math.floor(
1/this.scale)),c=L;for(let i=e;i<=r;i+=o){let l=Math.floor(x(i)/s),m=this.xOf(i);m<c||i>0&&l===Math.floor(x(i-o)/s)||(this.box(W,m,C-7,1,6),this.write(O(l*s,s<100?
2:s<1e3?1:0),W,m+4,11,64),c=m+50)}}};function ze(t,e,r){let n=d("i",t);return n.style.background=e,d("span","",n,r)}function wt(){let t=["choice","event","interrupt","transition","plan"];return d("\
span","legend",...G.map((e,r)=>ze("bar",J[r],e.replace("was ",""))),...t.map(e=>ze("diamond",Q[e],e)))}function kt({agent:t,frame:e,decision:r}){return r!==void 0?
z(t.decision(r)):e&&`${e.label} \xB7 ${G[e.outcome]} \xB7 ${O(Math.abs(x(e.end)-x(e.start)))}`}function Ye(){let t=d("canvas",""),e=d("div",""),r=d("div","scrol\
ler",t,e),n=d("div","tip");n.hidden=!0;let s=V.reduce((u,f)=>u+f.height,C),o,c=S();M(()=>{let u=r.clientHeight;e.style.height=`${Math.max(s-u,0)}px`;let f=V.find(
h=>h.agent===a.agent);if(c(a.agent)&&f){let h=f.top+f.height+C-u;r.scrollTop=Math.min(Math.max(r.scrollTop,h),f.top)}o=new he(me(t),t.clientWidth,u),o.paint(r.scrollTop)}),
r.addEventListener("scroll",()=>y());function i({offsetX:u,offsetY:f}){let h=f-C+r.scrollTop,D=V.find(g=>h>=g.top&&h<g.top+g.height)?.agent;if(!o||!D||f<C)return;
if(u<L-6)return{agent:D};let F=({top:g})=>f>=g&&f<g+I,E=o.marks.filter(g=>F(g)&&Math.abs(g.x-u)<=6).toSorted((g,j)=>Math.abs(g.x-u)-Math.abs(j.x-u))[0],R=o.bars.
find(g=>F(g)&&u>=g.left&&u<=g.right);return{agent:D,decision:E?.index,frame:R?.frame}}let l;t.addEventListener("pointerdown",u=>{l={x:u.offsetX,from:a.from,scrubs:u.
offsetY<C,hasMoved:!1},t.setPointerCapture(u.pointerId),l.scrubs&&o&&w(o.stepAt(Math.max(u.offsetX,L)))}),t.addEventListener("pointermove",u=>{let f=l?void 0:i(
u),h=f&&kt(f);n.hidden=!h,v(n,h),n.style.transform=`translate(${Math.min(u.clientX+12,innerWidth-n.offsetWidth-8)}px, ${u.clientY+16}px)`,t.style.cursor=u.offsetY<
C?"col-resize":h?"pointer":"default",!(!l||!o)&&(l.hasMoved||=Math.abs(u.offsetX-l.x)>3,l.scrubs?w(o.stepAt(Math.max(u.offsetX,L))):l.hasMoved&&y({from:l.from+o.
stepAt(l.x)-o.stepAt(u.offsetX)}))}),t.addEventListener("pointerup",u=>{let f=l&&!l.hasMoved?i(u):void 0;if(l=void 0,!f||!o)return;let h=u.offsetX<L?a.step:o.stepAt(
u.offsetX);f.decision!==void 0?q(f.agent,f.decision):f.frame?X(f.agent,f.frame,h):w(h,f.agent)}),t.addEventListener("pointerleave",()=>n.hidden=!0),t.addEventListener(
"wheel",u=>{let f=u.shiftKey?u.deltaX+u.deltaY:u.deltaX,h=u.ctrlKey||u.metaKey||s<=r.clientHeight&&!f;!o||!h&&!u.shiftKey&&Math.abs(u.deltaX)<=Math.abs(u.deltaY)||
(u.preventDefault(),h?ee(Math.exp(u.deltaY/400),o.stepAt(u.offsetX)):y({from:o.stepAt(L+f)}))},{passive:!1});let m=$("chart",["Stacks",wt()],r);return m.append(
n),m.style.height=`clamp(140px, ${s+36}px, 50vh)`,m}var Mt=[.1,.25,.5,1,2,4,16];function Pe(t,e){let r=Math.sign(e),[n,s]=[t,0];for(;r!==0&&n+r>=0&&n+r<=A;){let o=Math.min(Math.max((x(n+r)-x(n))*r,0),1e3);if(s+o>
Math.abs(e))break;s+=o,n+=r}return{step:n,used:s}}var Ee=0;function _e(){if(cancelAnimationFrame(Ee),a.playing)return y({playing:!1});w(a.step===A?0:a.step),y({
playing:!0});let[t,e]=[performance.now(),0],r=n=>{if(!a.playing)return;e+=Math.min(Math.max(n-t,0),250)*a.speed,t=n;let{step:s,used:o}=Pe(a.step,e);e-=o,y({step:s,
playing:s<A}),Ee=requestAnimationFrame(r)};Ee=requestAnimationFrame(r)}function Ge(t){let{agent:e}=a;if(!e)return;let r=P(e.data.decisions,2,a.step-1),n=a.decision!==
void 0?a.decision+t:r+Math.max(t,0),s=()=>n>=0&&n<e.decisionCount;for(;s()&&H(e.decision(n))==="news";)n+=t;s()&&q(e,n)}function Ve(t){a.agent&&w(a.step,T.at((T.
indexOf(a.agent)+t)%T.length))}function vt(){let e=d("table","",...[["Space","play or pause"],["\u2190 \u2192","a tick; with Shift, a second"],["[ ]","the decis\
ion before or after"],["\u2191 \u2193","another agent"],["Home End","the start or the end"],["+ \u2212 0","zoom in, out, or to fit; also Ctrl and the wheel"],["\
/","search; Enter or n for the next match, with Shift for the one before"],["Esc","clear the search and the selection"]].map(([n,s])=>d("tr","",d("th","",d("kbd",
"",n)),d("td","",s)))),r=d("dialog","",d("h3","","Keys"),e,d("p","hint","Drag the ruler to scrub, and the chart to pan."));return r.addEventListener("click",()=>r.
close()),r}function Lt(t,e){let r={" ":_e,ArrowLeft:n=>w(n?Pe(a.step,-1e3).step:a.step-1),ArrowRight:n=>w(n?Pe(a.step,1e3).step:a.step+1),ArrowUp:()=>Ve(-1),ArrowDown:()=>Ve(
1),"[":()=>Ge(-1),"]":()=>Ge(1),Home:()=>w(0),End:()=>w(A),"+":()=>ee(.5),"=":()=>ee(.5),"-":()=>ee(2),0:()=>y({from:0,span:1/0}),"/":()=>t.select(),n:()=>pe(1),
N:()=>pe(-1),"?":()=>e.showModal()};addEventListener("keydown",n=>{e.open||n.metaKey||n.ctrlKey&&!n.altKey||(n.key==="Escape"?(t.value="",t.blur(),y({query:""}),
w(a.step)):n.target===t?n.key==="Enter"&&pe(n.shiftKey?-1:1):Object.hasOwn(r,n.key)&&!(n.target instanceof HTMLSelectElement)&&(n.preventDefault(),r[n.key](n.shiftKey)))})}
function Je(){let t=U("play",_e),e=d("output",""),r=Object.assign(d("input",""),{type:"range",min:"0",max:String(A),ariaLabel:"Time"});r.addEventListener("input",
()=>w(r.valueAsNumber));let n=d("select","",...Mt.map(i=>new Option(`${i}\xD7`,String(i),i===1,i===1)));n.ariaLabel="Speed",n.addEventListener("change",()=>{y({
speed:Number(n.value)}),n.blur()});let s=Object.assign(d("input",""),{type:"search",placeholder:"Search  /",ariaLabel:"Search"});s.addEventListener("input",()=>y(
{query:s.value}));let o=vt();Lt(s,o),M(()=>{t.ariaLabel=a.playing?"Pause":"Play",v(e,O(x(a.step)),d("small","",` / ${O(x(A),1)}`)),r.valueAsNumber=a.step});let c=d(
"h1","",d("b","","Ruse"),p.title);return d("header","",c,t,e,r,n,s,U("help",()=>o.showModal(),"?"),o)}var[$e,At,ge,Tt]=[24,9,30,110];function ne(t,e,...r){let n=document.createElementNS("http://www.w3.org/2000/svg",t);for(let[s,o]of Object.entries(e))n.setAttribute(
s,String(o));return n.append(...r),n}function Qe(t){let e=t.states.map(({name:r,layer:n})=>Math.max(r.length*7.5+20,n?Qe(n):0));return Math.max(Tt,...e)+2*ge}var Fe=class{constructor(e,r){
this.agent=e;this.stack=r}agent;stack;parts=[];layer(e,r,n,s,o){let[c,i]=[n+ge,o-2*ge],l=r&&this.stack.find(b=>b.parent===r&&b.kind==="state"),m=new Map,u=s,f=(b,E,R,g,j)=>{
let ie=ne("rect",{x:c,y:u,width:i,rx:6}),Oe=ne("g",{class:`state ${E}`},ie,ne("text",{x:c+i/2,y:u+16},b));Oe.addEventListener("click",()=>g?X(this.agent,g,a.step):
y({place:R})),this.parts.push(Oe),m.set(b,u+$e/2);let De=j?this.layer(j,g,c,u+$e+2,i):u+$e;ie.setAttribute("height",String(De-u)),u=De+At};e.overrides[0]&&f("an\
y state","override",e.overrides[0].place);for(let{name:b,place:E,layer:R}of e.states){let g=l?.label===b?l:void 0;f(b,g?"current":"",E,g,R)}let h=[...e.overrides,
...e.states.flatMap(b=>b.transitions)].flatMap(b=>b.targets);for(let b of["end","fail"])h.includes(b)&&!m.has(b)&&f(b,"exit",0);let D=l&&p.decisions[l.cause]?.[2],
F=(b,E,R)=>{for(let g of E)for(let j of g.targets){let ie=g.place===D&&j===l?.label;this.arc(m.get(b),m.get(j),c,i,g,ie?"taken":R)}};F("any state",e.overrides,"\
override");for(let{name:b,transitions:E}of e.states)F(b,E,b===l?.label?"open":"");return u}arc(e,r,n,s,o,c){let i=r>=e?1:-1,l=i>0?n+s:n,m=i*Math.min(14+Math.abs(
r-e)/7,ge+4),[u,f]=r===e?[e-6,r+6]:[e+4*i,r-4*i],h=`M${l} ${u}C${l+m} ${u} ${l+m} ${f} ${l+i} ${f}`,D=ne("path",{class:`arc ${c}`,d:`${h}m${5*i} -4l${-5*i} 4l${5*
i} 3`},ne("title",{},o.trigger));D.addEventListener("click",()=>y({place:o.place})),this.parts.push(D)}};function St(t,e,r){let n=p.machines.findLast(({place:i,
name:l})=>i===e.declared&&e.label.startsWith(l));if(!n)return[];let s=new Fe(t,r),o=Qe(n.layer),c=s.layer(n.layer,e,0,2,o);return[d("figure","",d("figcaption","",
e.label),ne("svg",{width:o,height:c},...s.parts))]}function Ze(){let t=d("div","body"),e=$("machine",["Machine"],t),[r,n]=[S(),S()];return M(()=>{let{agent:s}=a;
if(r(s)&&(e.hidden=!s?.frames.some(i=>i.kind==="machine")),!s||e.hidden)return;let o=s.stackAt(a.step).filter(i=>i.kind==="machine"||i.kind==="state");if(!n(s,...o))
return;let c=o.filter(i=>i.kind==="machine").flatMap(i=>St(s,i,o));v(t,...c.length>0?c:[d("p","hint","No machine is running.")])}),e}var _=18,Ct=new Set(p.keywords),Et=/(\/\/.*)|("(?:[^"\\]|\\.)*")|(\d(?:\w|\.\d)*%?)|(\.?[\p{L}_][\p{L}\p{M}\p{N}_]*(?: *[-+*/]?=(?!=))?)/gu,Pt=["","comment","st\
ring","number","keyword"];function $t(t){let e=[],r=0;for(let n of t.slice(0,2e3).matchAll(Et)){let s=Pt[n.findLastIndex(Boolean)];s==="keyword"&&!Ct.has(n[0])||
(e.push(t.slice(r,n.index),d("span",s,n[0])),r=n.index+n[0].length)}return[...e,t.slice(r,2e3)]}var Ft=t=>!ce(t);function Ht(){let{agent:t,frame:e,decision:r,step:n}=a;
if(!t)return{stack:[],focus:0};let s=t.stackAt(n),o=p.waits[t.data.waits[2*P(t.data.waits,2,n)+1]??-1]??[],i=[...s.toSorted((m,u)=>m.start-u.start).map(m=>N(m.step)?
m.step:m.declared),...o],l=e?N(e.step)?e.step:e.declared:r!==void 0?p.decisions[t.decision(r)][2]:0;return{stack:i,focus:a.place??(N(l)?l:i.findLast(Ft)??i.at(-1)??
0)}}function et(){let t=d("span","subject"),e=d("div","sheet"),r=d("div","body",e),[n,s,o]=[S(),S(),S()],c=[],i=()=>{let{stack:l,focus:m}=Ht(),u=ae(m);if(n(u)&&
(c=(p.files[u]?.text??"").split(/\r\n|\r|\n/),e.style.height=`${c.length*_}px`,v(t,p.files[u]?.path)),s(m)){let F=(N(m)-1)*_-r.scrollTop;(F<_||F>r.clientHeight-
3*_)&&(r.scrollTop+=F-r.clientHeight/2)}let f=Math.max(Math.floor(r.scrollTop/_)-4,0),h=Math.ceil(r.clientHeight/_)+8;if(!o(f,h,m,...l))return;let D=c.slice(f,f+
h).map((F,b)=>{let E=u*16777216+f+b+1,R=E===m?" current":l.includes(E)?" stacked":"";return d("div",`line${R}`,d("span","no",String(N(E))),...$t(F))});e.style.paddingTop=
`${f*_}px`,v(e,...D)};return M(i),r.addEventListener("scroll",i),$("source",["Source",t],r)}var Ot=["plain","yes","no"];function Dt(t){return t>0&&t<5e-4?"<0.1%":t<1&&t>=.9995?">99.9%":`${Number((t*100).toFixed(1))}%`}function re(t){return t.split("`").
map((e,r)=>r%2?d("code","",e):e)}function tt(t){let[e,r,n,s,o]=p.reasons[t],c=k(n)!==""&&d("span","values",...re(k(n))),i=d("div",`reason ${Ot[e]}`,d("span","wo\
rds",...re(k(r)),c),te(s));return i.style.marginLeft=`${o*14}px`,i}function Rt(t){let[e,,r,n,s]=p.options[t],o=d("div","head",d("span","name",k(e)),d("span","ch\
ance",Dt(r)));return o.style.setProperty("--share",`${r*100}%`),d("div",`option${n?" taken":r===0?" out":""}`,o,...s.map(tt))}function Nt(t,e){let r=t.map(i=>p.
options[i]).filter(([,i])=>i>0),n=r.reduce((i,[,l])=>i+l,0),s=r.map(([i,l,,m])=>{let u=d("span",m?"taken":"",k(i));return u.style.width=`${l/n*100}%`,u}),o=d("i",
"");o.style.left=`${e/n*100}%`;let c=`rolled ${Number(e.toPrecision(4))} of ${Number(n.toPrecision(6))}`;return d("div","roll",d("div","strip",...s,o),c)}function He(t){
let e=d("span","badge",H(t));return e.style.color=Q[H(t)],e}function oe(t,e){let[,r,n,s,o,c]=p.decisions[t],i=l=>+(p.options[l][2]>0);return d("article","decisi\
on",d("div","about",He(t),e,te(n)),d("h3","",...re(k(r))),c>=0&&Nt(o,c),...o.toSorted((l,m)=>i(m)-i(l)).map(Rt),o.length>0&&s.length>0&&d("h4","","Tested"),...s.
map(tt))}var B=t=>O(x(t)),be=t=>d("h4","",t);function Kt(t,e){return U("frame",()=>X(t,e,a.step),e.label)}function Wt(t,e){let r=[];for(let n=e;n;n=n.parent){let s=n.parent?
Kt(t,n.parent):"the agent";if(n.cause>=0&&H(n.cause)!=="step")return[...r,oe(n.cause,B(n.start))];r.push(d("p","",`${n.label} is ${n.kind==="state"?"the first s\
tate":"a step"} of `,s," ",te(n.step))),n.cause>=0&&r.push(oe(n.cause,B(n.start)))}return r}function It(t,e){let r=d("span","outcome",G[e.outcome]);r.style.background=
J[e.outcome];let n=e.outcome!==we;return[d("div","about",d("span","badge",e.kind),`${B(e.start)}${n?` to ${B(e.end)}`:""}`,te(e.declared)),d("h3","",e.label,r),
e.call!==e.label&&d("p","values",e.call),n&&be("Why it ended"),n&&d("p","ending",...re(e.ending)),e.endCause>=0&&oe(e.endCause,B(e.end)),be("Why it started"),...Wt(
t,e)]}function Xt(t,e){let r=[];for(let n=Math.max(e-4,0);n<Math.min(e+5,t.decisionCount);n++){let s=t.decision(n),o=[d("time","",B(t.stepOfDecision(n))),He(s),
d("span","",...re(z(s)))];r.push(U(n===e?"row current":"row",()=>q(t,n),...o))}return d("div","",...r)}function qt(t,e){for(let r=e;r>=Math.max(e-200,0);r--){let n=H(
t.decision(r));if(n==="event"?/: (interrupt|wait) /.test(z(t.decision(r))):!["news","print","held"].includes(n))return r}return e}function Ut(){let t=se()?.hits;
if(!t)return[];let e=t.findIndex(fe),r=e>=0?e:K(t.length,c=>t[c].step<a.step),n=Math.max(Math.min(r-2,t.length-6),0),s=t.slice(n,n+6).map(c=>{let i=[d("time","",
B(c.step)),d("span","badge",c.agent.name),d("span","",c.label)];return U(fe(c)?"row current":"row",()=>Ce(c),...i)}),o=`${e>=0?`${e+1} of `:""}${t.length} ${t.length===
1?"match":"matches"}`;return[d("div","hits",be(o),...s)]}function nt(){let t=d("div","body"),e=d("span","subject"),r=S();return M(()=>{let{agent:n,frame:s}=a;if(!n)
return v(t,d("p","","This recording has no agents."));let o=P(n.data.decisions,2,a.step);if(!r(n,s,a.decision,o,a.query))return;v(e,n.name);let c=a.decision??qt(
n,o),i=s?It(n,s):c>=0?[oe(n.decision(c),B(n.stepOfDecision(c))),be("Before and after"),Xt(n,a.decision??o)]:[d("p","hint","Nothing has been decided yet. Click a\
 bar or a diamond, or press ] for the next decision.")];v(t,...Ut(),...i),t.scrollTop=0}),$("why",["Why",e],t)}function st(){let t=new URLSearchParams(location.hash.slice(1)),e=Math.round(Number(t.get("t"))*1e3),r=p.times.findIndex(n=>n>=e);w(r<0?1/0:r,T.find(n=>n.name===
t.get("agent")))}var rt=0;M(()=>{clearTimeout(rt),rt=setTimeout(()=>{let t=new URLSearchParams({t:String(x(a.step)/1e3),agent:a.agent?.name??""});history.replaceState(
null,"",`#${t}`)},400)});var Bt=d("div","pictures",p.stage?Be(p.stage):void 0,Ze()),jt=d("div","details",Bt,je(),et()),zt=p.warning!==""&&d("p","warning",p.warning);
document.body.append(Je(),d("main","",d("div","left",zt,Ye(),jt),nt()));var Yt=new ResizeObserver(()=>y());for(let t of document.querySelectorAll("canvas"))Yt.observe(
t);addEventListener("hashchange",st);st();})();
