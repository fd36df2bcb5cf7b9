"use strict";(()=>{var p=JSON.parse(document.getElementById("recording").textContent),k=p.times.length-1,Xe=["choice","event","interrupt","transition","plan","held","step","ending",
"print","fault","news"],M=t=>p.strings[t]??"",q=t=>Xe[p.decisions[t][0]],be=t=>M(p.decisions[t][1]),X=t=>Math.floor(t/2**24),D=t=>t%2**24,Se=(t,e)=>t*2**24+e,Ce=t=>p.
files[X(t)]?.path.startsWith("std/")??!1,I=(t,e,r)=>Math.min(Math.max(t,e),r);function x(t){return p.times[I(Math.floor(t),0,k)]}function O(t,e=3){let r=10**(3-
e),n=Math.round(t/r)*r,s=(n%6e4/1e3).toFixed(e),o=Math.floor(n/6e4);return o===0?`${s}s`:`${o}:${s.padStart(e?e+3:2,"0")}`}function B(t,e){let r=0;for(let n=t;r<
n;){let s=r+n>>1;e(s)?r=s+1:n=s}return r}function P(t,e,r){return B(t.length/e,n=>t[n*e]<=r)-1}var Ye=new Map(p.rollbacks),ze=[0,...Ye.keys()],an=t=>ze[B(ze.length,e=>ze[e]<=t)-1],L=t=>Ye.get(t)??t-1,yt=t=>Ye.has(t),ae=new Int32Array(k+1);for(let t=k;t>=0;t=
L(t))ae.fill(t,L(t)+1,t+1);var H=t=>t<=k&&ae[t]!==t;function Le(t,e){return H(e)?t:ae[t]??t}var _e=t=>Le(t+1,t);function ye(t,e){for(;H(e);){let r=an(e);if(L(r)<
t)return Math.max(r,t);e=L(r)}return ae[t]}var cn=(t,e)=>t<=e&&ye(t,e)===t;function ce(t,e,r=P(t,2,e)){let n=r;for(;n>=0&&!cn(t[2*n],e);)n--;return n}function $e(t,e,r=P(
t,2,e)+1){let n=r;for(;2*n<t.length&&Le(t[2*n],e)!==t[2*n];)n++;return 2*n<t.length?n:-1}var Te=[];for(let t=0;t<=k;t=ae[t]+1)H(t)&&Te.push({start:t,end:ae[t]});
function Ve(t){return Te[B(Te.length,e=>Te[e].end<=t)]}function xe(t){let e=(s,o)=>s===t||s>t&&(p.times[L(o)]??1/0)<t,r=p.times.findIndex((s,o)=>!H(o)&&e(s,o)),
n=r>=0?r:p.times.findLastIndex(e);return n>=0?n:void 0}var ln=["action","extern action","goal","machine","controller","block","activation","interrupt"],un=11,ee=["succeeded","failed","timed out","was aborted","still\
 running","was undone"],[Je,le]=[4,5],dn=9,Ge=class{constructor(e,r){this.numbers=e;this.at=r}numbers;at;parent;children=[];row=0;height=1;origin=this;lastTake=this;field(e){
return this.numbers[this.at+e]}get about(){return p.shapes[this.shape]}get start(){return this.field(0)}get end(){return this.field(1)<0?k+1:this.field(1)}get lastStep(){
return Math.max(this.end-1,this.start)}get parentNumber(){return this.field(2)}get shape(){return this.field(3)}get outcome(){return this.field(4)<0?Je:this.field(
4)}get endingString(){return this.field(5)}get ending(){return M(this.endingString)}get cause(){return this.field(6)}get endCause(){return this.field(7)}get originNumber(){
return this.field(8)}get isPlainStep(){return this.cause>=0&&q(this.cause)==="step"}takeAt(e){return H(e)?this:this.origin.lastTake}get kind(){return this.about[0]===
un?"state":ln[this.about[0]]??""}get label(){return M(this.about[1])}get call(){return M(this.about[2])}get declared(){return this.about[3]}get step(){return this.
about[4]}get isLibraryDetail(){return this.about[5]===1&&Ce(this.declared)}};function xt(t){let e=[];for(let r of t){let n=0;for(let s=0;s<n+r.height;s++)(e[s]??
0)>r.start&&(n=s+1);r.row=n;for(let s=n;s<n+r.height;s++)e[s]=r.end}return e.length}var Ze=class{constructor(e,r){this.data=e;this.name=r;let n=[],s=[];for(let o=0;o<
e.frames.length;o+=dn){let i=new Ge(e.frames,o);i.parent=s[i.parentNumber],s.push(i.kind==="activation"?i.parent:i),i.kind!=="activation"&&(i.origin=s[i.originNumber],
i.outcome!==le&&!H(i.end)&&(i.origin.lastTake=i),this.frames.push(i),(i.parent?.children??n).push(i))}for(let o of this.frames.toReversed())o.height=1+xt(o.children);
for(let o=xt(n);o>0;o--)this.rows.push([]);for(let o of this.frames)o.parent&&(o.row+=o.parent.row+1),this.rows[o.row].push(o)}data;name;frames=[];rows=[];stackAt(e){
return this.rows.flatMap(r=>{let n=r[B(r.length,s=>r[s].start<=e)-1];return n&&n.end>e?[n]:[]})}isAlive(e){return e<(this.data.lives[2*P(this.data.lives,2,e)+1]??
-1)}destroyedIn(e){for(let r=e,n;!this.isAlive(r)&&(n=P(this.data.lives,2,r))>=0;){let s=ye(this.data.lives[2*n+1],r);if(r=L(s),this.isAlive(r))return s}}lastSeen(e){
let r=this.destroyedIn(e);return this.isAlive(e)?e:r===void 0?void 0:L(r)}get decisionCount(){return this.data.decisions.length/2}stepOfDecision(e){return this.
data.decisions[2*e]}decision(e){return this.data.decisions[2*e+1]}},wt=new Map,N=p.agents.map(t=>{let e=(wt.get(t.name)??0)+1;return wt.set(t.name,e),new Ze(t,e>
1?`${t.name} (${e})`:t.name)});var vt=[...new Set(p.files.map(({path:t})=>t))],Qe=new Map,kt=t=>t.split(/[/\\]/).map((e,r,n)=>n.slice(-1-r).join("/"));for(let t of vt.flatMap(kt))Qe.set(t,(Qe.
get(t)??0)+1);var et=new Map(vt.map(t=>[t,[]]));for(let{path:t,text:e}of p.files)et.get(t).includes(e)||et.get(t).push(e);function Ee(t){let{path:e,text:r}=p.files[t]??
{path:"",text:""},n=et.get(e)??[];return n.length>1?`${e} (version ${n.indexOf(r)+1} of ${n.length})`:e}function Mt(t){let e=p.files[X(t)]?.path??"";return`${kt(
e).find(r=>Qe.get(r)===1)??e}:${D(t)}`}var te=k+1,Oe=te<=3600?te:1800,l={step:0,agent:N[0],frame:void 0,decision:void 0,key:void 0,place:void 0,from:0,span:Oe,playing:!1,speed:1,query:""},At=[],tt=!1;
function F(t){At.push(t)}function w(t={}){Object.assign(l,t),l.step=I(Math.floor(l.step),0,k),l.span=I(l.span,Math.min(12,te),te);let e=l.step<l.from||l.step+.5>
l.from+l.span;t.step!==void 0&&e&&(l.from=l.step-l.span*(l.playing?.1:.5)),l.from=I(l.from,0,te-l.span),!tt&&(tt=!0,requestAnimationFrame(()=>{tt=!1;for(let r of At)
r()}))}var Pe={frame:void 0,decision:void 0,key:void 0,place:void 0};function C(t,e=l.agent){w({...Pe,step:t,agent:e})}function V(t,e,r=e.start){w({...Pe,agent:t,
frame:e,step:I(r,e.start,e.lastStep),playing:!1})}function Z(t,e){w({...Pe,agent:t,decision:e,step:t.stepOfDecision(e),playing:!1})}function ue(t,e,r){w({...Pe,
agent:t,key:e,step:r,playing:!1})}function de(t,e=l.step){let r=I(l.span*t,Math.min(12,te),te);w({span:r,from:e-(e-l.from)*r/l.span})}var St=t=>t.filter(e=>e!==!1&&e!==void 0);function d(t,e,...r){let n=document.createElement(t);return e&&(n.className=e),n.append(...St(r)),n}function A(t,...e){
t.replaceChildren(...St(e))}function W(t,e,...r){let n=d("button",t,...r);return n.addEventListener("click",e),n}function fe(t){if(D(t)===0)return;let e=W("plac\
e",()=>w({place:t}),Mt(t));return e.title=Ee(X(t)),e}function He(t,e){if(!e)return;let[r,n]=[t.getBoundingClientRect(),e.getBoundingClientRect()];(n.top<r.top||
n.bottom>r.top+t.clientHeight)&&(t.scrollTop+=n.top-r.top-Math.max((t.clientHeight-n.height)/2,0)),(n.left<r.left||n.right>r.left+t.clientWidth)&&(t.scrollLeft+=
n.left-r.left-Math.max((t.clientWidth-n.width)/2,0))}function U(t,e,r){let n=d("section","panel",d("h2","",...e),r);return n.id=t,n}function R(){let t;return(...e)=>{
let r=!t||e.length!==t.length||e.some((n,s)=>n!==t[s]);return t=e,r}}function Fe(t){let e=window.devicePixelRatio,[r,n]=[Math.round(t.clientWidth*e),Math.round(
t.clientHeight*e)];(t.width!==r||t.height!==n)&&Object.assign(t,{width:r,height:n});let s=t.getContext("2d");return s.setTransform(e,0,0,e,0,0),s.clearRect(0,0,
t.clientWidth,t.clientHeight),s.textBaseline="middle",s}var fn={ms:1,s:1e3,min:6e4};function mn(t){let[,e,r,n]=/^(?:(\d+):)?(\d+\.?\d*|\.\d+) ?(ms|s|min)?$/.exec(t.trim())??[];if(r!==void 0)return Math.round(Number(e??
0)*6e4+Number(r)*fn[n??"s"])}function nt(t){return O(x(t))+(xe(x(t))===t?"":`@${t}`)}function Tt(t){let[e="",r]=t.split("@"),n=mn(e);if(n!==void 0)return p.times[Number(
r)]===n?Number(r):xe(n)??(n>x(k)?k:0)}function Lt(){let t=Math.round(l.from),e=Math.min(t+Math.round(l.span)-1,k);return t===0&&l.span===Oe?void 0:`${nt(t)}..${nt(
e)}`}function pn(t){let[e,r]=t.split("..").map(Tt);return e!==void 0&&r!==void 0&&e<=r?{from:e,span:r+1-e}:void 0}function Ct(){let{step:t,agent:e,frame:r,decision:n,
key:s,place:o,query:i}=l,a={t:nt(t),agent:e?.name,frame:r&&e?.frames.indexOf(r),decision:n,key:s?.name,line:o?`${X(o)}:${D(o)}`:void 0,zoom:Lt(),search:i||void 0},
c=Object.entries(a).flatMap(([f,u])=>u===void 0?[]:[[f,`${u}`]]);return`#${new URLSearchParams(c)}`.replaceAll("%3A",":").replaceAll("%40","@")}function hn(t,e,r){
let n=a=>Number.parseInt(t.get(a)??""),s=e.frames[n("frame")],[o=-1,i=0]=(t.get("line")??"").split(":").map(Number);return{frame:s&&s.start<=r&&r<=s.lastStep?s:
void 0,decision:e.stepOfDecision(n("decision"))===r?n("decision"):void 0,key:e.data.keys.find(a=>a.name===t.get("key")),place:p.files[o]&&Number.isInteger(i)&&i>
0?Se(o,i):void 0}}function gn(){let t=new URLSearchParams(location.hash.slice(1)),e=[];function r(a,c,f){let u=t.get(a),m=u?c(u):void 0;return u&&m===void 0&&e.
push(`In the address, ${a}=${u} ${f}.`),m}let n=r("t",Tt,"is not a time, such as 11.9s or 1:05.250")??0,s=r("agent",a=>N.find(c=>c.name===a),"names no agent")??
N[0],o=r("zoom",pn,"is not a stretch of time, such as 10s..14s"),i=t.get("zoom")!==Lt();return w(o??{from:0,span:Oe}),C(n,s),w({...i&&o,...s&&hn(t,s,n),query:t.
get("search")??"",playing:!1}),e}function $t(){let t=d("p","warning"),e=()=>[l.agent,l.frame,l.decision,l.key],r={text:"",selection:e()},n=0,s=()=>{let i=Ct();if(i===
r.text)return;let a=e().some((c,f)=>c!==r.selection[f]);history[a?"pushState":"replaceState"](null,"",i),r={text:i,selection:e()},t.hidden=!0},o=()=>{let i=gn();
A(t,i.join(" ")),t.hidden=i.length===0,r={text:Ct(),selection:e()}};return F(()=>{clearTimeout(n),n=setTimeout(s,200)}),addEventListener("hashchange",o),o(),t}var we="#e6e9f0",z="#8b94a8",rt="#2a3040",st="#161a23",Re="#ffc857",Ke="12px system-ui, sans-serif",ne=["#2f8061","#c2454d","#b9772a","#6a5f9e","#3a6ea8","#4a54\
6b"],ot=["#ff8a65","#5fb3ff","#7ddc9a","#d79bff","#ffd866","#6fe0dc"],me={choice:Re,event:"#5fb3ff",interrupt:"#ff7ab6",transition:"#6fe0dc",plan:"#b49bff",held:"\
#ff9d5c",step:z,ending:z,print:"#7ddc9a",fault:"#ff5c5c",news:"#6b748a"};var bn=(t,e)=>t.left<e.left+e.width&&e.left<t.left+t.width&&t.top<e.top+e.height&&e.top<t.top+t.height,yn=[[0,1],[0,-1],[1,0],[-1,0],[1,1],[-1,1],[1,-1],[-1,-1]],
xn=[1,14],De=class{constructor(e,r){this.room=e;this.taken=r}room;taken;place(e,r,n,s){let{room:o}=this,i=xn.flatMap(c=>yn.map(([f,u])=>{let m=e.left+(e.width-r)/
2+f*((e.width+r)/2+c),h=e.top+(e.height-n)/2+u*((e.height+n)/2+c);return{left:I(m,o.left,o.left+o.width-r),top:I(h,o.top,o.top+o.height-n),width:r,height:n}})),
a=i.find(c=>!this.taken.some(f=>bn(c,f)))??(s&&i[0]);return a&&this.taken.push(a),a||void 0}};var[ve,wn]=[0,1],vn=90,kn=24,Ot=14;function Ft({poses:t,stride:e},r){let n=P(t,6,r)*6;if(n<0)return;let s=(t[n+6]??1/0)-t[n],o=e>1&&s<=2*e?(r-t[n])/s:0,i=a=>(t[n+
a]+(o&&o*(t[n+6+a]-t[n+a])))/100;return{x:i(1),y:i(2),facing:t[n+3]*Math.PI/180,health:t[n+4]/1e3,presence:t[n+5]}}function Pt(t,e,r,n){t.beginPath(),t.arc(e,r,
n,0,2*Math.PI)}function Mn(t,e,r){t.fillStyle="#1f2533",t.fillRect(0,0,e.width*r,e.height*r),t.fillStyle="#262d3d";for(let n=1;r>6&&n<e.width;n++)t.fillRect(n*r,
0,1,e.height*r);for(let n=1;r>6&&n<e.height;n++)t.fillRect(0,n*r,e.width*r,1);t.fillStyle="#4a546b";for(let[n,s,o,i]of e.walls)t.fillRect(n*r,s*r,o*r,i*r)}function An(t,e,r){
t.globalAlpha=.35,t.beginPath();for(let n=0,s=l.step;n<=vn&&s>=0;n++,s=L(s)){let o=Ft(e,s);o&&t.lineTo(o.x*r,o.y*r)}t.stroke()}function Sn(t,{x:e,y:r,isCurrent:n}){
t.globalAlpha=n?1:.5,t.beginPath();for(let s of[-3,3])t.moveTo(e-3,r-s),t.lineTo(e+3,r+s);t.stroke()}function Cn(t,e,r){let{figure:n,pose:s,x:o,y:i,radius:a,isCurrent:c}=e,
f=n.kind?"#c9b98a":ot[n.team%ot.length]??z;if(t.fillStyle=t.strokeStyle=f,t.lineWidth=2,s.presence===ve)return Sn(t,e);c&&An(t,n,r),t.globalAlpha=s.presence===wn?
.45:1,n.kind?t.fillRect(o-a,i-a,2*a,2*a):(Pt(t,o,i,a),t.fill(),t.beginPath(),t.moveTo(o+Math.cos(s.facing)*(a+6),i+Math.sin(s.facing)*(a+6)),t.arc(o,i,a,s.facing-
.7,s.facing+.7),t.fill(),t.fillStyle="#0009",t.fillRect(o-11,i-a-8,22,3),t.fillStyle=s.health>.3?"#7ddc9a":"#ff5c5c",t.fillRect(o-11,i-a-8,22*s.health,3)),c&&(t.
strokeStyle="#fff",Pt(t,o,i,a),t.stroke())}function Ht({figure:t,pose:e,x:r,y:n,radius:s}){let o=!t.kind&&e.presence!==ve,[i,a]=o?[Math.max(s,11),s+8]:[s,s];return{
left:r-i,top:n-a,width:2*i,height:a+s+2}}function Tn(t,e,r){let n=({figure:i,isCurrent:a})=>a?0:i.kind?2:1,s=e.filter(({pose:i,isCurrent:a})=>a||i.presence!==ve),
o=new De(r,s.map(Ht));t.globalAlpha=1;for(let i of s.toSorted((a,c)=>n(a)-n(c)).slice(0,kn)){let{name:a}=i.figure,c=o.place(Ht(i),t.measureText(a).width+4,Ot,i.
isCurrent);t.fillStyle=i.isCurrent?we:z,c&&t.fillText(a,c.left+2,c.top+Ot/2)}}function Ln(t,e){return t.flatMap(n=>{let s=Ft(n,l.step);if(!s||n.kind&&s.presence===
ve)return[];let o=Math.max(n.radius/100*e,3),i=n.name===l.agent?.data.name;return{figure:n,pose:s,x:s.x*e,y:s.y*e,radius:o,isCurrent:i}}).toSorted((n,s)=>n.pose.
presence-s.pose.presence)}function $n({name:t}){let e=N.filter(r=>r.data.name===t);return e.find(r=>r.isAlive(l.step))??e[0]}function Rt(t){let e=d("canvas",""),
r=t.figures.filter(({poses:a})=>a.some((c,f)=>f%6===5&&c!==ve)),n=[],[s,o]=[0,0];F(()=>{let a=Fe(e),{clientWidth:c,clientHeight:f}=e,u=Math.max(Math.min((c-16)/
t.width,(f-16)/t.height),0);[s,o]=[(c-t.width*u)/2,(f-t.height*u)/2],a.translate(s,o),a.font=Ke,Mn(a,t,u),n=Ln(r,u);for(let m of n)Cn(a,m,u);Tn(a,n,{left:-s,top:-o,
width:c,height:f})});function i(a){let c=({x:u,y:m})=>Math.hypot(s+u-a.offsetX,o+m-a.offsetY),f=n.toSorted((u,m)=>c(u)-c(m))[0];return f&&c(f)<24?f.figure:void 0}
return e.addEventListener("pointermove",a=>e.title=i(a)?.name??""),e.addEventListener("click",a=>{let c=i(a),f=c&&$n(c);f&&C(l.step,f)}),U("arena",["Arena"],d("\
div","body",e))}var G={own:0,shared:1,sense:2,timer:3,worldSense:4},re=(t,e)=>M(t.changes[2*P(t.changes,2,e)+1]??0);function Y(t,e){let r=re(t,e);for(let n=e,s;(s=P(t.changes,2,
n))>0;){let o=ye(t.changes[2*s],n);if(n=L(o),n<t.changes[0])break;if(re(t,n)!==r)return{step:o,was:re(t,n),now:r}}}function Ne(t,e){return Y(t,L(e))}function ke(t,e){
for(let r=P(t.changes,2,e)+1;2*r<t.changes.length;r++){let n=Le(t.changes[2*r],e),s=Y(t,n);if(s?.step===n)return s}}var En=["Blackboard","Shared","Senses","Last started","World senses","Never changed"],Kt=5,On=600,Pn=11;function Dt(t,e){let[r,n]=[d("span","value"),d("time","")],
o=W("key",f=>{let u=f.target===n?Y(e,l.step):(f.shiftKey?Ne:ke)(e,l.step);ue(t,e,u?.step??l.step)},d("span","pair",d("span","name",e.name),r),n),i=e.stride>1?` \
It changes so often that the page keeps one value in ${e.stride} ticks.`:"",a=R();return{row:o,draw:f=>{let u=e.kind===G.timer,m=Y(e,f),h=f===l.step&&m!==void 0&&
x(f)-x(m.step)<On,v=re(e,f),S=m?x(m.step):Number(v);if(u&&(v=v?`${O(Math.max(x(f)-S,0),1)} ago`:"never"),!a(v,h,m?.step,e===l.key))return;let y=m&&O(x(m.step)),
b=u?void 0:m?.was,T=y?`It last changed at ${y}${b?`, from ${b}`:""}.`:"It has not changed so far.";o.title=`${T}
Click for its next change, or with Shift for the one before.${i}`,o.classList.toggle("changed",h),o.classList.toggle("selected",e===l.key),A(r,v,h&&b!==void 0&&
(v+b).length<=Pn&&d("del","",b)),A(n,y)}}}function Hn(t){let e=()=>[...t.querySelectorAll(":scope > button, summary, details[open] button")];t.addEventListener(
"focusin",r=>{for(let n of e())n.tabIndex=n===r.target?0:-1}),t.addEventListener("keydown",r=>{let n={ArrowUp:-1,ArrowDown:1}[r.key];!n||r.altKey||r.ctrlKey||r.
metaKey||(r.preventDefault(),e()[e().indexOf(r.target)+n]?.focus())})}function Nt(){document.querySelector("#keys .body [tabindex='0']")?.focus()}function It(){
let t=d("div","body"),e=d("details",""),r=d("span","subject"),[n,s]=[R(),R()],o=[];Hn(t);function i(a,c,f){let u=({kind:b})=>f||b!==G.shared&&b!==G.worldSense,m=c===
void 0?[]:a.data.keys.filter(u),h=b=>b.changes.length>2||b.kind===G.timer?b.kind:Kt;o=[];let v=En.flatMap((b,T)=>{let g=m.filter(K=>!K.internal&&h(K)===T).map(K=>Dt(
a,K));o.push(...g);let j=d("div","group",b,T!==Kt&&d("span","","changed at"));return g.length===0?[]:[j,...g.map(({row:K})=>K)]}),S=m.filter(b=>b.internal).map(
b=>Dt(a,b));o.push(...S);let y=d("summary","group",`Inside the library (${S.length})`);A(e,y,...S.map(({row:b})=>b)),A(t,...v,S.length>0&&e),t.querySelectorAll(
"button, summary").forEach((b,T)=>b.tabIndex=T===0?0:-1),t.classList.toggle("absent",!f),A(r,f?void 0:c===void 0?"not spawned yet":"as they were when destroyed")}
return F(()=>{let{agent:a,step:c,key:f}=l;if(!a)return;let u=a.lastSeen(c),m=u===c;n(a,m,u===void 0)&&i(a,u,m);for(let{draw:h}of o)h(u??c);s(f,f&&c)&&(f?.internal&&
(e.open=!0),He(t,t.querySelector(".selected")))}),U("keys",["Keys",r],t)}var it=String.raw`[\p{L}\p{M}\p{N}_]`,qt=new RegExp(`^${it}`,"u"),Fn=30;function Rn(t){let r=t.replace(/^\*(?=.)|(?<=.)\*$/g,"").replace(/[\\^$.*+?()[\]{}|/]/g,
"\\$&").replace(/\s+/g,"\\s+"),n=qt.test(t)?String.raw`(?<!${it}|\d\.)`:"",s=qt.test([...t].at(-1))?String.raw`(?:\.0)?(?!${it}|\.\d)`:"";return new RegExp(n+r+
s,"iu")}var Ie=class{patterns;masks=new Int32Array(p.strings.length).fill(-1);constructor(e){let r=[...e.matchAll(/"([^"]+)"?|[^\s"]+/g)].map(([n,s])=>(s??n).trim());
this.patterns=r.filter(Boolean).slice(0,Fn).map(Rn)}isMet(e){return e!==0&&e===2**this.patterns.length-1}mask(e){let r=e.replaceAll("`","");return this.patterns.
reduce((n,s,o)=>s.test(r)?n|1<<o:n,0)}maskAt(e){return this.masks[e]===-1&&(this.masks[e]=this.mask(M(e))),this.masks[e]??0}};var Kn=250,ct=class{constructor(e){this.query=e}query;hits=[];search(e){let r=this.query.mask(e.name);this.frames(e,r),this.decisions(e,r);for(let n of e.data.keys)
n.kind!==G.timer&&this.changes(e,r,n)}reasonAmong(e,r){for(let n of e){let[,s,o]=p.reasons[n];if(this.query.isMet(r|this.query.maskAt(s)|this.query.maskAt(o)))return[
M(s),M(o)].filter(Boolean).join(" \xB7 ")}}frames(e,r){let{query:n}=this,s=ee.map(i=>n.mask(i)),o=i=>p.decisions[i]?.[3]??[];for(let i of e.frames){let a=r|n.maskAt(
p.shapes[i.shape][1])|s[i.outcome],c={agent:e,frame:i,step:i.start,label:i.label};if(n.isMet(a)){this.hits.push(c);continue}let f=a|n.maskAt(i.endingString),u=n.
isMet(f)?i.ending:this.reasonAmong(o(i.endCause),f),m=i.isPlainStep?this.reasonAmong(o(i.cause),a):void 0;u?this.hits.push({...c,step:i.lastStep,detail:u}):m&&this.
hits.push({...c,detail:m})}}optionAmong(e,r){for(let n of e){let[s,,,,o]=p.options[n],i=r|this.query.maskAt(s),a=!this.query.isMet(i)&&this.reasonAmong(o,i);if(a)
return`${M(s)}: ${a}`}}decisions(e,r){let n=Xe.map(s=>this.query.mask(s));for(let s=0;s<e.decisionCount;s++){let[o,i,,a,c]=p.decisions[e.decision(s)],f=r|n[o]|this.
query.maskAt(i),u=this.query.isMet(f),m=u?void 0:this.optionAmong(c,r)??this.reasonAmong(a,f);(u||m)&&this.hits.push({agent:e,decision:s,step:e.stepOfDecision(s),
label:M(i),detail:m})}}changes(e,r,n){if(this.query.isMet(r))return;let s=r|this.query.mask(n.name),o=-1/0;for(let i=0;i<n.changes.length;i+=2){let[a,c]=[n.changes[i],
n.changes[i+1]];this.query.isMet(s|this.query.maskAt(c))&&(i>0&&yt(a)&&Y(n,a)?.step!==a||(Math.abs(x(a)-o)>Kn&&this.hits.push({agent:e,key:n,step:a,label:`${n.name}\
 = ${M(c)}`}),o=x(a)))}}};function Dn(t){let e=new ct(new Ie(t));for(let n of N)e.search(n);let r=e.hits.toSorted((n,s)=>n.step-s.step);return{hits:r,frames:new Set(
r.flatMap(({frame:n})=>n??[])),decisions:new Set(r.flatMap(({agent:n,decision:s})=>s===void 0?[]:n.decision(s)))}}var at;function Me(){let t=l.query.trim();if(t)
return at?.query!==t&&(at={query:t,found:Dn(t)}),at.found}function qe({agent:t,frame:e,decision:r,key:n,step:s}){return t===l.agent&&e===l.frame&&r===l.decision&&
n===l.key&&(!n||s===l.step)}function lt({agent:t,frame:e,decision:r,key:n,step:s}){e?V(t,e,s):n?ue(t,n,s):Z(t,r)}var ut=t=>B(t.length,e=>t[e].step<l.step);function Be(t){
let e=Me()?.hits??[],r=e.findIndex(qe),n=r>=0?r+t:ut(e)+Math.min(t,0),s=e.at(n%e.length);s&&lt(s)}var $=116,E=24,_=18,Nn=8,Bt=6.4,In=/^(?:[\p{L}\p{N}_]+\.)+/u;function Wt(t){let e=p.times.slice(t).map((r,n)=>(r-x(n))/t);return Math.max(Float64Array.from(e).toSorted()[e.
length>>1]??0,0)}var Ut=Wt(1)||1,qn=Wt(60)||Ut,se=[];for(let t of N){let e=se.at(-1);se.push({agent:t,top:e?e.top+e.height:0,height:(t.rows.length+1)*_+Nn})}var We=class{constructor(e,r,n){
this.context=e;this.width=r;this.height=n;this.scale=(r-$)/l.span}context;width;height;scale;found=Me();bars=[];marks=[];xOf(e){return $+(e-l.from)*this.scale}stepAt(e){
return l.from+(e-$)/this.scale}paint(e){this.context.font=Ke;for(let n of se){let s=E+n.top-e;s<this.height&&s+n.height>E&&this.lane(n,s)}this.undone(),this.ruler();
let r=this.xOf(l.step+.5);r>=$&&this.box(Re,r-.75,0,1.5,this.height)}box(e,r,n,s,o){this.context.fillStyle=e,this.context.fillRect(r,n,s,o)}write(e,r,n,s,o){let i=Math.
floor(o/Bt);i<3||(this.context.fillStyle=r,this.context.fillText(e.length>i?`${e.slice(0,i-1)}\u2026`:e,n,s,o))}lane({agent:e,height:r},n){let s=e===l.agent;s&&
this.box("#1d2330",0,n,this.width,r),this.absences(e,n,r),e.rows.forEach((f,u)=>this.row(e,f,n+(u+1)*_+2)),this.decisions(e,n+2),this.box(s?"#232a3a":st,0,n,$-6,
r),s&&this.box(Re,0,n,3,r),this.box(rt,0,n+r-1,this.width,1);let o=Math.min(Math.max(n,E)+14,n+r-28),i=e.isAlive(l.step),a=e.destroyedIn(l.step)===void 0?"not s\
pawned":"destroyed",c=i?e.data.type:a;this.write(e.name,i?we:z,12,o,$-20),c!==e.name&&this.write(c,z,12,o+16,$-20)}absences({data:{lives:e}},r,n){let s=[0,...e,
k+1];for(let o=0;o<s.length;o+=2){let[i,a]=[Math.max(this.xOf(s[o]),$),Math.min(this.xOf(s[o+1]),this.width)];a>i&&this.box("#0e1117",i,r,a-i,n)}}undone(){for(let e=$,
r;(r=Ve(this.stepAt(e)))&&e<this.width;){let n=Math.max(this.xOf(r.start),e);if(e=Math.min(Math.max(this.xOf(r.end),n+1),this.width),e<=n)return;this.box("#161a\
2380",n,E,e-n,this.height),this.box(z,n,E,e-n,2),e-n>60&&this.write("undone",we,(n+e)/2-22,E+11,60),e+=.01}}row(e,r,n){if(n>this.height||n+_<E)return;let s=B(r.
length,o=>r[o].end<l.from);for(let o=r[s];o&&o.start<=l.from+l.span;o=r[s]){let i=Math.max(this.xOf(o.start),$),a=Math.max(Math.min(this.xOf(o.end),this.width),
i+2),c=Math.max(Math.min((this.bars.at(-1)?.top===n?this.bars.at(-1).right:0)-i,a-i-2),0);this.bar(e,o,i+c,a,n);let f=this.stepAt(a);s=Math.max(s+1,B(r.length,u=>r[u].
end<f))}}bar(e,r,n,s,o){let i=this.context,a=this.found!==void 0&&!this.found.frames.has(r);i.globalAlpha=a?.22:r.isLibraryDetail?.55:1;let[c,f]=[r.takeAt(r.start),
s-(s-n>3?1:0)],u=c===r?n:I(this.xOf(Ve(r.start)?.start??r.end),n,f);u>n&&this.box(ne[c.outcome],n,o,u-n,_-1),this.box(ne[r.outcome],u,o,f-u,_-1),i.globalAlpha=a?
.4:r.isLibraryDetail?.75:1;let m=s-n-8,h=r.label.length*Bt<=m;m>20&&this.write(h?r.label:r.label.replace(In,""),"#fff",n+5,o+_/2,m),i.globalAlpha=1,r===l.frame&&
(i.strokeStyle="#fff",i.lineWidth=1.5,i.strokeRect(n,o,s-n-1,_-1)),this.bars.push({agent:e,frame:r,left:n,right:s,top:o})}decisions(e,r){let n=s=>B(e.decisionCount,
o=>e.stepOfDecision(o)<s);for(let s=n(l.from);s<e.decisionCount;){let o=this.xOf(e.stepOfDecision(s));if(o>this.width)break;let i=Math.max(s+1,n(this.stepAt(o+5))),
a=s;for(let c=s+1;c<Math.min(i,s+16);c++)this.importance(e,c)>this.importance(e,a)&&(a=c);this.mark(e,a,this.xOf(e.stepOfDecision(a)),r),s=i}}importance(e,r){if(e===
l.agent&&r===l.decision)return 9;if(this.found?.decisions.has(e.decision(r)))return 8;let n=q(e.decision(r));return n==="fault"?4:["choice","transition","interr\
upt"].includes(n)?3:n==="news"?1:2}mark(e,r,n,s){let o=this.context,i=this.importance(e,r),a=i===9?7:i>=3?5:3,c=s+_/2;o.globalAlpha=this.found&&i<8?.25:1,o.fillStyle=
i===9?"#fff":me[q(e.decision(r))],o.beginPath(),o.moveTo(n,c-a),o.lineTo(n+a,c),o.lineTo(n,c+a),o.lineTo(n-a,c),o.fill(),o.globalAlpha=1,this.marks.push({agent:e,
index:r,x:n,top:s})}ruler(){this.box(st,0,0,this.width,E),this.box(rt,0,E-1,this.width,1);let e=Math.floor(l.from),r=Math.min(Math.ceil(l.from+l.span),k),n=qn*70/
this.scale,s=[20,50,100,200,500,1e3,2e3,5e3,1e4,3e4,6e4,12e4,3e5,6e5].find(a=>a>=n)??36e5,o=Math.max(1,Math.floor(1/this.scale)),i=$;for(let a=e;a<=r;a+=o){let c=Math.
floor(x(a)/s),f=this.xOf(a),u=x(a)-c*s<=2*o*Ut;f<i||!u||a>0&&c===Math.floor(x(a-o)/s)||(this.box(z,f,E-7,1,6),this.write(O(c*s,s<100?2:s<1e3?1:0),z,f+4,11,64),i=
f+50)}}};function jt(t,e,r){let n=d("i",t);return n.style.background=e,d("span","",n,r)}function Bn(){let t=["choice","event","interrupt","transition","plan"];return d("\
span","legend",...ee.slice(0,le).map((e,r)=>jt("bar",ne[r],e.replace("was ",""))),...t.map(e=>jt("diamond",me[e],e)))}function Wn({agent:t,frame:e,decision:r,isName:n},s){
if(r!==void 0)return be(t.decision(r));if(!e)return n?t.name:void 0;let o=e.takeAt(I(Math.floor(s),e.start,e.lastStep)),i=x(o.outcome===le?o.lastStep:o.end)-x(o.
origin.start);return`${e.label} \xB7 ${ee[o.outcome]} \xB7 ${O(Math.abs(i))}`}function Xt(){let t=d("canvas",""),e=d("div",""),r=d("div","scroller",t,e),n=d("di\
v","tip");n.hidden=!0;let s=se.reduce((u,m)=>u+m.height,E),o,i=R();F(()=>{let u=r.clientHeight;e.style.height=`${Math.max(s-u,0)}px`;let m=se.find(h=>h.agent===
l.agent);if(i(l.agent)&&m){let h=m.top+m.height+E-u;r.scrollTop=Math.min(Math.max(r.scrollTop,h),m.top)}o=new We(Fe(t),t.clientWidth,u),o.paint(r.scrollTop)}),r.
addEventListener("scroll",()=>w());function a({offsetX:u,offsetY:m}){let h=m-E+r.scrollTop,v=se.find(g=>h>=g.top&&h<g.top+g.height)?.agent;if(!o||!v||m<E)return;
if(u<$-6)return{agent:v,isName:!0};let S=({top:g})=>m>=g&&m<g+_,b=o.marks.filter(g=>S(g)&&Math.abs(g.x-u)<=6).toSorted((g,j)=>Math.abs(g.x-u)-Math.abs(j.x-u))[0],
T=o.bars.find(g=>S(g)&&u>=g.left&&u<=g.right);return{agent:v,decision:b?.index,frame:T?.frame}}let c;t.addEventListener("pointerdown",u=>{c={x:u.offsetX,from:l.
from,scrubs:u.offsetY<E,hasMoved:!1},t.setPointerCapture(u.pointerId),c.scrubs&&o&&C(o.stepAt(Math.max(u.offsetX,$)))}),t.addEventListener("pointermove",u=>{let m=c?
void 0:a(u),h=m&&o&&Wn(m,o.stepAt(u.offsetX));n.hidden=!h,A(n,h),n.style.transform=`translate(${Math.min(u.clientX+12,innerWidth-n.offsetWidth-8)}px, ${u.clientY+
16}px)`,t.style.cursor=u.offsetY<E?"col-resize":h?"pointer":"default",!(!c||!o)&&(c.hasMoved||=Math.abs(u.offsetX-c.x)>3,c.scrubs?C(o.stepAt(Math.max(u.offsetX,
$))):c.hasMoved&&w({from:c.from+o.stepAt(c.x)-o.stepAt(u.offsetX)}))}),t.addEventListener("pointerup",u=>{let m=c&&!c.hasMoved?a(u):void 0;if(c=void 0,!m||!o)return;
let h=u.offsetX<$?l.step:o.stepAt(u.offsetX);m.decision!==void 0?Z(m.agent,m.decision):m.frame?V(m.agent,m.frame,h):C(h,m.agent)}),t.addEventListener("pointerle\
ave",()=>n.hidden=!0),t.addEventListener("wheel",u=>{let m=u.shiftKey?u.deltaX+u.deltaY:u.deltaX,h=u.ctrlKey||u.metaKey||s<=r.clientHeight&&!m;!o||!h&&!u.shiftKey&&
Math.abs(u.deltaX)<=Math.abs(u.deltaY)||(u.preventDefault(),h?de(Math.exp(u.deltaY/400),o.stepAt(u.offsetX)):w({from:o.stepAt($+m)}))},{passive:!1});let f=U("ch\
art",["Stacks",Bn()],r);return f.append(n),f.style.height=`clamp(140px, ${s+36}px, 50vh)`,f}var Un=[.1,.25,.5,1,2,4,16];function ft(t,e){let r=Math.sign(e),[n,s]=[t,0];for(let o;r!==0&&(o=r>0?_e(n):L(n))>=0&&o<=k;){let i=Math.min(Math.max((x(o)-x(n))*r,
0),1e3);if(s+i>Math.abs(e))break;s+=i,n=o}return{step:n,used:s}}var dt=0;function _t(){if(cancelAnimationFrame(dt),l.playing)return w({playing:!1});C(l.step===k?
0:l.step),w({playing:!0});let[t,e]=[performance.now(),0],r=n=>{if(!l.playing)return;e+=Math.min(Math.max(n-t,0),250)*l.speed,t=n;let{step:s,used:o}=ft(l.step,e);
e-=o,w({step:s,playing:s<k}),dt=requestAnimationFrame(r)};dt=requestAnimationFrame(r)}function zt(t){let{agent:e}=l;if(!e)return;let{decisions:r}=e.data,n=i=>(t>
0?$e:ce)(r,l.step,i),s=P(r,2,l.step-1),o=n(l.decision!==void 0?l.decision+t:s+Math.max(t,0));for(;o>=0&&q(e.decision(o))==="news";)o=n(o+t);o>=0&&Z(e,o)}var jn=t=>L(
t)<0?t:L(t);function Yt(t){l.agent&&C(l.step,N.at((N.indexOf(l.agent)+t)%N.length))}function Xn(){let e=d("table","",...[["Space","play or pause"],["\u2190 \u2192",
"a tick; with Shift, a second"],["[ ]","the decision before or after"],["\u2191 \u2193","another agent"],["Home End","the start or the end"],["+ \u2212 0","zoom\
 in, out, or to fit; also Ctrl and the wheel"],["/","search; Enter or n for the next match, with Shift for the one before"],["k","go to the keys; \u2191 \u2193 choose one\
, Enter goes to its next change, and Shift with Enter to the one before"],["Alt \u2190","back to what was selected before"],["Esc","clear the search and the sel\
ection"]].map(([n,s])=>d("tr","",d("th","",d("kbd","",n)),d("td","",s)))),r=d("dialog","",d("h3","","Shortcuts"),e,d("p","hint","Drag the ruler to scrub, and th\
e chart to pan."));return r.addEventListener("click",()=>r.close()),r}function zn({key:t,altKey:e,ctrlKey:r,metaKey:n}){return n||(e?!/^[[\]/?]$/.test(t):r)}function Yn(t,e){
let r={" ":_t,ArrowLeft:n=>C(n?ft(l.step,-1e3).step:jn(l.step)),ArrowRight:n=>C(n?ft(l.step,1e3).step:_e(l.step)),ArrowUp:()=>Yt(-1),ArrowDown:()=>Yt(1),"[":()=>zt(
-1),"]":()=>zt(1),Home:()=>C(0),End:()=>C(k),"+":()=>de(.5),"=":()=>de(.5),"-":()=>de(2),0:()=>w({from:0,span:1/0}),"/":()=>t.select(),k:Nt,n:()=>Be(1),N:()=>Be(
-1),"?":()=>e.showModal()};addEventListener("keydown",n=>{let{key:s,target:o,shiftKey:i}=n;if(!(e.open||n.defaultPrevented||zn(n))){if(s==="Escape")o instanceof
HTMLElement&&o.blur(),w({query:""}),C(l.step);else if(s==="Enter"){if(n.isComposing||o instanceof Element&&o.closest("button, select, summary, [role=button]"))return;
t.blur(),Be(i?-1:1)}else if(Object.hasOwn(r,s)&&o!==t){if(o instanceof HTMLSelectElement&&[" ","ArrowUp","ArrowDown"].includes(s))return;n.preventDefault(),r[s](
i)}}})}function Vt(){let t=W("play",_t),e=d("output",""),r=Object.assign(d("input",""),{type:"range",min:"0",max:String(k),ariaLabel:"Time"});r.addEventListener(
"input",()=>C(r.valueAsNumber));let n=d("select","",...Un.map(a=>new Option(`${a}\xD7`,String(a),a===1,a===1)));n.ariaLabel="Speed",n.addEventListener("change",
()=>{w({speed:Number(n.value)}),n.blur()});let s=Object.assign(d("input",""),{type:"search",placeholder:"Search  /",ariaLabel:"Search"});s.title='Whole words, "\
words together" or part*',s.addEventListener("input",()=>w({query:s.value}));let o=Xn();Yn(s,o),F(()=>{t.ariaLabel=l.playing?"Pause":"Play";let a=H(l.step)?" un\
done":` / ${O(x(k),1)}`;A(e,O(x(l.step)),d("small","",a)),s.value!==l.query&&(s.value=l.query),r.valueAsNumber=l.step});let i=d("h1","",d("b","","Ruse"),p.title);
return d("header","",i,t,e,r,n,s,W("help",()=>o.showModal(),"?"),o)}var[mt,_n,Ue,Vn]=[22,6,30,110];function pe(t,e,...r){let n=document.createElementNS("http://www.w3.org/2000/svg",t);for(let[s,o]of Object.entries(e))n.setAttribute(
s,String(o));return n.append(...r),n}function Zt(t){let e=t.states.map(({name:r,layer:n})=>Math.max(r.length*7.5+20,n?Zt(n):0));return Math.max(Vn,...e)+2*Ue}var pt=class{constructor(e,r){
this.agent=e;this.stack=r}agent;stack;parts=[];layer(e,r,n,s,o){let[i,a]=[n+Ue,o-2*Ue],c=r&&this.stack.find(y=>y.parent===r&&y.kind==="state"),f=new Map,u=s,m=(y,b,T,g,j)=>{
let K=pe("rect",{x:i,y:u,width:a,rx:6}),Q=pe("g",{class:`state ${b}`},K,pe("text",{x:i+a/2,y:u+15},y)),ge=()=>g?V(this.agent,g,l.step):w({place:T});T&&(Q.tabIndex=
0,Q.role="button",Q.addEventListener("click",ge),Q.addEventListener("keydown",on=>on.key==="Enter"&&ge())),this.parts.push(Q),f.set(y,u+mt/2);let bt=j?this.layer(
j,g,i,u+mt+2,a):u+mt;K.setAttribute("height",String(bt-u)),u=bt+_n};e.overrides[0]&&m("any state","override",e.overrides[0].place);for(let{name:y,place:b,layer:T}of e.
states){let g=c?.label===y?c:void 0;m(y,g?"current":"",b,g,T)}let h=[...e.overrides,...e.states.flatMap(y=>y.transitions)].flatMap(y=>y.targets);for(let y of["e\
nd","fail"])h.includes(y)&&!f.has(y)&&m(y,"exit",0);let v=c&&p.decisions[c.cause]?.[2],S=(y,b,T)=>{for(let g of b)for(let j of g.targets){let K=g.place===v&&j===
c?.label;this.arc(f.get(y),f.get(j),i,a,g,K?"taken":T)}};S("any state",e.overrides,"override");for(let{name:y,transitions:b}of e.states)S(y,b,y===c?.label?"open":
"");return u}arc(e,r,n,s,o,i){let a=r>=e?1:-1,c=a>0?n+s:n,f=a*Math.min(14+Math.abs(r-e)/7,Ue+4),[u,m]=r===e?[e-6,r+6]:[e+4*a,r-4*a],h=`M${c} ${u}C${c+f} ${u} ${c+
f} ${m} ${c+a} ${m}`,v=pe("path",{class:`arc ${i}`,d:`${h}m${5*a} -4l${-5*a} 4l${5*a} 3`},pe("title",{},o.trigger));v.addEventListener("click",()=>w({place:o.place})),
this.parts.push(v)}},Gt=t=>p.files[X(t)]?.path;function Gn(t,e){let r=p.machines.filter(({place:o})=>o===t.declared),n=r.find(({name:o})=>t.call.split("(")[0].split(
".").includes(o))??r[0];return(p.machines.findLast(({name:o,place:i,since:a})=>a<=e&&o===n?.name&&Gt(i)===Gt(n.place))??n)?.layer}function Zn(t,e,r){let n=Gn(e,
Math.max(...r.map(({start:a})=>a)));if(!n)return[];let s=new pt(t,r),o=Zt(n),i=s.layer(n,e,0,2,o);return[d("figure","",d("figcaption","",e.label),pe("svg",{width:o,
height:i},...s.parts))]}function Jt(){let t=d("div","body"),e=d("span","subject"),r=U("machine",["Machine",e],t),[n,s]=[R(),R()];return F(()=>{let{agent:o}=l;if(n(
o)&&(r.hidden=!o?.frames.some(c=>c.kind==="machine")),!o||r.hidden)return;let i=o.stackAt(l.step).filter(c=>c.kind==="machine"||c.kind==="state");if(!s(o,...i))
return;let a=i.filter(c=>c.kind==="machine").flatMap(c=>Zn(o,c,i));A(t,...a.length>0?a:[d("p","hint","No machine is running.")]),A(e,e.title=i.flatMap(({kind:c,
label:f})=>c==="state"?f:[]).join(" \u203A ")),He(t,[...t.querySelectorAll(".current")].at(-1))}),r}var[oe,Jn,Qn]=[18,7,42],er=new Set(p.keywords),tr=/(\/\/.*)|("(?:[^"\\]|\\.)*")|(\d(?:\w|\.\d)*%?)|(\.?[\p{L}_][\p{L}\p{M}\p{N}_]*(?: *[-+*/]?=(?!=))?)/gu,nr=["",
"comment","string","number","keyword"];function rr(t){let e=[],r=0;for(let n of t.slice(0,2e3).matchAll(tr)){let s=nr[n.findLastIndex(Boolean)];s==="keyword"&&!er.
has(n[0])||(e.push(t.slice(r,n.index),d("span",s,n[0])),r=n.index+n[0].length)}return[...e,t.slice(r,2e3)]}var sr=t=>!Ce(t);function Qt(t){let{agent:e,frame:r,decision:n}=l;
if(!e)return{stack:[],focus:0};let s=e.stackAt(t),o=e.isAlive(t)?e.data.waits[2*P(e.data.waits,2,t)+1]:void 0,i=p.waits[o??-1]??[],c=[...s.toSorted((u,m)=>u.start-
m.start).map(u=>D(u.step)?u.step:u.declared),...i],f=r?D(r.step)?r.step:r.declared:n!==void 0?p.decisions[e.decision(n)][2]:0;return{stack:c,focus:l.place??(D(f)?
f:c.findLast(sr)??c.at(-1)??0)}}function en(){let t=d("span","subject"),e=d("div","sheet"),r=d("div","body",e),[n,s,o]=[R(),R(),R()],i=0,a=[],c=()=>{let{agent:f,
step:u}=l,{stack:m,focus:h}=Qt(u),v=D(h)>0?h:Qt(f?.lastSeen(u)??f?.data.lives[0]??u).focus;if(D(v)>0&&(i=X(v)),n(i)&&(a=(p.files[i]?.text??"").split(/\r\n|\r|\n/),
e.style.height=`${a.length*oe}px`,A(t,t.title=Ee(i))),s(v)&&D(v)>0){let g=(D(v)-1)*oe-r.scrollTop;(g<oe||g>r.clientHeight-3*oe)&&(r.scrollTop+=g-r.clientHeight/
2)}let S=Math.max(Math.floor(r.scrollTop/oe)-4,0),y=Math.ceil(r.clientHeight/oe)+8;if(!o(i,S,y,h,...m))return;let b=r.clientWidth-Qn,T=a.slice(S,S+y).map((g,j)=>{
let K=Se(i,S+j+1),Q=K===h?" current":m.includes(K)?" stacked":"",ge=d("div",`line${Q}`,d("span","no",String(D(K))),...rr(g));return g.length*Jn>b&&(ge.title=g.slice(
0,2e3).trim()),ge});e.style.paddingTop=`${S*oe}px`,A(e,...T)};return F(c),r.addEventListener("scroll",c),U("source",["Source",t],r)}var or=["plain","yes","no"];function ir(t){return t>0&&t<5e-4?"<0.1%":t<1&&t>=.9995?">99.9%":`${Number((t*100).toFixed(1))}%`}function J(t){return t.split("`").
map((e,r)=>r%2?d("code","",e):e)}function tn(t){let[e,r,n,s,o]=p.reasons[t],i=M(n)!==""&&d("span","values",...J(M(n))),a=d("div",`reason ${or[e]}`,d("span","wor\
ds",...J(M(r)),i),fe(s));return a.style.marginLeft=`${o*14}px`,a}function ar(t){let[e,,r,n,s]=p.options[t],o=d("div","head",d("span","name",M(e)),d("span","chan\
ce",ir(r)));return o.style.setProperty("--share",`${r*100}%`),d("div",`option${n?" taken":r===0?" out":""}`,o,...s.map(tn))}function cr(t,e){let r=t.map(a=>p.options[a]).
filter(([,a])=>a>0),n=r.reduce((a,[,c])=>a+c,0),s=r.map(([a,c,,f])=>{let u=d("span",f?"taken":"",M(a));return u.style.width=`${c/n*100}%`,u}),o=d("i","");o.style.
left=`${e/n*100}%`;let i=`rolled ${Number(e.toPrecision(4))} of ${Number(n.toPrecision(6))}`;return d("div","roll",d("div","strip",...s,o),i)}function ht(t){let e=d(
"span","badge",q(t));return e.style.color=me[q(t)],e}function he(t,e,r,n,s){let o=`row${e?" current":""}${H(t)?" undone":""}`,i=W(o,r,d("time","",O(x(t))),n,d("\
span","",...J(s)));return i.title=H(t)?`${s} (undone)`:s,i}function je(t,e){let[,r,n,s,o,i]=p.decisions[t],a=c=>+(p.options[c][2]>0);return d("article","decisio\
n",d("div","about",ht(t),e,fe(n)),d("h3","",...J(M(r))),i>=0&&cr(o,i),...o.toSorted((c,f)=>a(f)-a(c)).map(ar),o.length>0&&s.length>0&&d("h4","","Tested"),...s.map(
tn))}var nn=5;function rn(){let t=Me()?.hits;if(!t)return;let e=t.findIndex(qe),r=Math.max(Math.min((e>=0?e:ut(t))-2,t.length-nn),0),n=t.slice(r,r+nn).map(i=>{let a=d(
"span","badge",i.agent.name),c=he(i.step,qe(i),()=>lt(i),a,i.label);return i.detail&&c.append(d("small","",...J(i.detail))),c}),s=`${e>=0?`${e+1} of `:""}${t.length}\
 ${t.length===1?"match":"matches"}`,o=t.length===0&&d("p","hint","Search goes by whole words. To find part of one, add a *.");return d("div","hits",d("h4","",s),
o,...n)}var gt=4,ie=t=>O(x(t)),Ae=t=>d("h4","",t);function lr(t,e){return W("frame",()=>V(t,e,l.step),e.label)}function ur(t,e){let r=[];for(let n=e;n;n=n.parent){let s=n.
parent?lr(t,n.parent):"the agent",o=n.cause>=0&&je(n.cause,ie(n.origin.start));if(o&&!n.isPlainStep)return[...r,o];r.push(d("p","",`${n.label} is ${n.kind==="st\
ate"?"the first state":"a step"} of `,s," ",fe(n.step))),r.push(o)}return r}function dr(t,e){let r=d("span","outcome",ee[e.outcome]);r.style.background=ne[e.outcome];
let n=e.outcome!==Je;return[d("div","about",d("span","badge",e.kind),`${ie(e.origin.start)}${n?` to ${ie(e.outcome===le?e.lastStep:e.end)}`:""}`,fe(e.declared)),
d("h3","",e.label,r),e.call!==e.label&&d("p","values",e.call),n&&Ae("Why it ended"),n&&d("p","ending",...J(e.ending)),e.endCause>=0&&je(e.endCause,ie(e.end)),Ae(
"Why it started"),...ur(t,e)]}function fr(t,e){let r=t.lastSeen(l.step)??l.step,n=Y(e,r),s=[];for(let c=n;c&&s.length<=gt;c=Ne(e,c.step))s.unshift(c);let o=s.length+
gt;for(let c=ke(e,r);c&&s.length<o;c=ke(e,c.step))s.push(c);let i=e.kind===G.timer,a=s.map(c=>he(c.step,c===n,()=>ue(t,e,c.step),!1,i?"started":c.now));return[d(
"div","about",d("span","badge","key"),n?`last changed at ${ie(n.step)}`:"unchanged so far"),d("h3","",i?e.name:`${e.name} = ${re(e,r)}`),n&&!i&&d("p","values",`\
was ${n.was}`),a.length>0&&Ae("Before and after"),...a]}function mr(t,e){let{decisions:r}=t.data,n=[e];for(let s=0;s<gt;s++){let o=ce(r,l.step,n[0]-1),i=$e(r,l.
step,n.at(-1)+1);o>=0&&n.unshift(o),i>=0&&n.push(i)}return n.map(s=>{let[o,i]=[t.stepOfDecision(s),t.decision(s)];return he(o,s===e,()=>Z(t,s),ht(i),be(i))})}function pr(t,e){
let r=n=>q(n)==="event"?/: (interrupt|wait) /.test(be(n)):!["news","print","held"].includes(q(n));for(let n=e,s=200;n>=0&&s>0;s--){if(r(t.decision(n)))return n;
n=ce(t.data.decisions,l.step,n-1)}return e}function hr(t,e){let r=l.decision??(t.isAlive(l.step)?pr(t,e):e);return r<0?[d("p","hint","Nothing has been decided y\
et. Click a bar or a diamond, or press ] for the next decision.")]:[je(t.decision(r),ie(t.stepOfDecision(r))),Ae("Before and after"),...mr(t,l.decision??e)]}function gr(t,e){
let r=e.map(n=>he(n.origin.start,!1,()=>V(t,n,l.step),d("span","badge",n.kind),n.label));return[r.length>0&&Ae("Running"),...r]}function br(t){if(t.isAlive(l.step))
return;let e=t.destroyedIn(l.step),r=t.data.lives.find((s,o)=>o%2===0&&s>l.step),n=s=>W("frame",()=>C(s),ie(s));return e!==void 0?d("p","notice",`${t.name} was \
destroyed at `,n(e),"."):r!==void 0?d("p","notice",`${t.name} is not spawned until `,n(r),"."):d("p","notice",`${t.name} is not in the world.`)}function yr(){return H(
l.step)?d("p","notice","The game rolled back, and this moment was undone. ",W("frame",()=>{let e=xe(x(l.step));C(H(e)?1/0:e)},"Show what happened in the end.")):
void 0}function sn(){let t=d("div","body");t.tabIndex=-1;let e=d("span","subject"),[r,n]=[R(),R()];return F(()=>{let{agent:s,decision:o,key:i,step:a,query:c}=l;
if(!s)return A(t,d("p","","This recording has no agents."));let f=l.frame?.takeAt(a),u=ce(s.data.decisions,a),m=s.stackAt(a),h=[s,f,o,i,i&&Y(i,a)?.step,u,c];if(!r(
...h,H(a),s.isAlive(a),...m))return;A(e,s.name);let v=f?dr(s,f):i?fr(s,i):hr(s,u),S=t.contains(document.activeElement);A(t,rn(),yr(),br(s),...v,...gr(s,m)),n(...h)&&
(t.scrollTop=0),S&&t.focus({preventScroll:!0})}),U("why",["Why",e],t)}var xr=d("div","details",p.stage?Rt(p.stage):void 0,It(),en()),wr=p.warning!==""&&d("p","warning",p.warning),vr=d("div","left",wr,Xt(),xr,$t());document.body.append(
Vt(),d("main","",vr,d("div","right",sn(),Jt())));var kr=new ResizeObserver(()=>w());for(let t of document.querySelectorAll("canvas"))kr.observe(t);})();
